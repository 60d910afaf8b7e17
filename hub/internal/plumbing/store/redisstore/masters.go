package redisstore

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// replicaPatience is how long calls wait for a replica that has gone or is silent. Its master
	// cannot tell that from its promotion, of which the nodes must have heard by then.
	replicaPatience = 5 * time.Second
	// rememberFor is how long a master is known after another has taken its place, and how long
	// a replica that keeps falling behind is left out.
	rememberFor = time.Minute
)

// masters knows how many replicas to wait for, on the servers that one client reaches over time.
// It is safe for concurrent use.
type masters struct {
	// mayBeDeposed takes a first master whose replicas have all left for one that had one just now.
	mayBeDeposed bool

	mu sync.Mutex
	// byHistory goes by the replication id, which a promotion or a restart changes.
	byHistory map[string]*master
	latest    *master
}

type master struct {
	seenAt   time.Time
	replaced bool
	// awaited counts the replicas that it had lately.
	awaited int
	// waited is for how long, up to shortAt, every WAIT has ended short of them.
	waited  time.Duration
	shortAt time.Time
	// laggards are the replicas that were given up lately, by address.
	laggards map[string]laggard
}

// laggard is awaited again once it has reached an offset, and a time has come.
type laggard struct {
	offset          int64
	since, notUntil time.Time
}

// awaited is how many replicas the next call should ask for.
func (m *masters) awaited() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.latest == nil {
		return 0
	}
	return m.latest.awaited
}

// judge reports whether a call is confirmed, given how many replicas it asked for, how many
// acknowledged it, and the server's state just after.
func (m *masters) judge(state info, asked, acknowledged int) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if state.text("role") != "master" {
		if m.latest != nil {
			return false, errReplaced
		}
		return true, nil // as when a backup is made from a replica
	}
	now := time.Now()
	server := m.find(state, now)
	if server.replaced {
		return false, errReplaced
	}
	server.seenAt, m.latest = now, server
	return server.judge(state, asked, acknowledged, now), nil
}

func (m *masters) find(state info, now time.Time) *master {
	id := state.text("master_replid")
	if known := m.byHistory[id]; known != nil && (!known.replaced || now.Sub(known.seenAt) < rememberFor) {
		return known
	}
	found := &master{laggards: map[string]laggard{}}
	if m.latest == nil {
		m.byHistory = map[string]*master{}
		if m.mayBeDeposed && state.number("repl_backlog_active") == 1 {
			found.awaited = 1
		}
	}
	if former := m.byHistory[state.text("master_replid2")]; former != nil {
		former.replaced, former.seenAt = true, now
	}
	maps.DeleteFunc(m.byHistory, func(_ string, old *master) bool { return now.Sub(old.seenAt) > rememberFor })
	m.byHistory[id] = found
	return found
}

func (m *master) judge(state info, asked, acknowledged int, now time.Time) bool {
	replicas := slices.DeleteFunc(state.replicas(), func(r replica) bool {
		lagged := m.laggards[r.addr]
		return r.offset < lagged.offset || now.Before(lagged.notUntil)
	})
	m.awaited = max(m.awaited, len(replicas))
	if acknowledged >= m.awaited {
		m.waited = 0
		return true
	}
	if acknowledged >= asked { // so it has not waited
		return false
	}
	m.waited, m.shortAt = m.waited+min(now.Sub(m.shortAt), waitFor), now
	if m.waited < replicaPatience {
		return false
	}
	slices.SortFunc(replicas, func(a, b replica) int { return cmp.Compare(b.offset, a.offset) })
	m.giveUp(replicas[min(acknowledged, len(replicas)):], state.number("master_repl_offset"), now)
	m.awaited, m.waited = acknowledged, 0
	return true
}

// giveUp leaves replicas out until they have caught up. One that does so only to fall behind again
// would stop every call again and again, so it then stays out for a while.
func (m *master) giveUp(replicas []replica, offset int64, now time.Time) {
	for _, r := range replicas {
		next := laggard{offset: offset, since: now}
		if last := m.laggards[r.addr]; now.Sub(last.since) < 2*rememberFor {
			next.notUntil = now.Add(rememberFor)
		}
		m.laggards[r.addr] = next
	}
	maps.DeleteFunc(m.laggards, func(_ string, l laggard) bool { return now.Sub(l.since) > time.Hour })
}
