package testkit

import "slices"

// Handover is a slot on its way from one of a Cluster's masters to another.
type Handover struct {
	cluster  Cluster
	slot     int64
	from, to *Redis
}

func (c Cluster) slotOf(key string) int64 { return c[0].Do("CLUSTER", "KEYSLOT", key).(int64) }

// Holder is the number of the master that has a key's slot.
func (c Cluster) Holder(key string) int {
	owner := c[0].ownerOf(c.slotOf(key))
	return slices.IndexFunc(c, func(master *Redis) bool { return master.id() == owner })
}

// ownerOf is the id of the master that this server takes to have a slot.
func (r *Redis) ownerOf(slot int64) string {
	for _, each := range r.Do("CLUSTER", "SLOTS").([]any) {
		if span := each.([]any); span[0].(int64) <= slot && slot <= span[1].(int64) {
			return span[2].([]any)[2].(string)
		}
	}
	return ""
}

// HandOver begins to move a key's slot to a master that does not have it. No key has moved yet.
func (c Cluster) HandOver(key string, to *Redis) Handover {
	h := Handover{c, c.slotOf(key), c[c.Holder(key)], to}
	to.Do("CLUSTER", "SETSLOT", h.slot, "IMPORTING", h.from.id())
	h.from.Do("CLUSTER", "SETSLOT", h.slot, "MIGRATING", to.id())
	return h
}

// HandOverAll begins to move the slots of some keys, each to the next master.
func (c Cluster) HandOverAll(keys ...string) (all []Handover) {
	for _, key := range keys {
		if slot := c.slotOf(key); !slices.ContainsFunc(all, func(h Handover) bool { return h.slot == slot }) {
			all = append(all, c.HandOver(key, c[(c.Holder(key)+1)%len(c)]))
		}
	}
	return all
}

// MoveKeys carries the slot's keys over, and leaves it open.
func (h Handover) MoveKeys() {
	for {
		keys := h.from.Do("CLUSTER", "GETKEYSINSLOT", h.slot, 100).([]any)
		if len(keys) == 0 {
			return
		}
		h.from.Do(append([]any{"MIGRATE", "127.0.0.1", h.to.port(), "", 0, Patience.Milliseconds(), "KEYS"}, keys...)...)
	}
}

// Finish moves what is left, and returns once the masters and some other servers know the slot's new owner.
func (h Handover) Finish(others ...*Redis) {
	h.MoveKeys()
	owner := h.to.id()
	for _, master := range append(Cluster{h.to}, h.cluster...) {
		master.Do("CLUSTER", "SETSLOT", h.slot, "NODE", owner)
	}
	for _, server := range others {
		Eventually(h.to.t, "a slot's new owner is known", func() bool { return server.ownerOf(h.slot) == owner })
	}
}

// AddMaster starts one without slots, and returns once it and the others know each other.
func (c Cluster) AddMaster() *Redis {
	added := c[0].setup.StartRedis(c[0].t, clusterEnabled)
	added.meet(c...)
	for _, master := range c {
		master.Await(added.id(), "CLUSTER", "NODES")
		added.Await(master.id(), "CLUSTER", "NODES")
	}
	added.Await("cluster_state:ok", "CLUSTER", "INFO")
	return added
}
