package hub

import "net/http"

// Metrics serves the hub's and the process's metrics to Prometheus.
func (h *Hub) Metrics() http.Handler { return h.metrics }

func (h *Hub) measure() {
	h.handler = h.metrics.Requests(h.node)
	h.metrics.Gauge("canfield_rooms", "Rooms in this node's memory.", h.node.Rooms.Held)
	h.metrics.Gauge("canfield_sockets", "Open websockets on this node.", h.node.Parts.Sockets.Open)
	h.metrics.Gauge("canfield_store_up", "1 if this node's last heartbeat was stored, else 0.", func() int {
		if h.node.Lease.Reachable() {
			return 1
		}
		return 0
	})
}
