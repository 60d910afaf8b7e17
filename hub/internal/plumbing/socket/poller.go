package socket

// poller waits for quiet sockets, which then hold no goroutine.
type poller interface {
	// watch has a worker pump the socket once it is readable, or is woken. If it
	// reports false, the socket is still the caller's.
	watch(*Conn) bool
	// wake has a worker pump a socket, if it rests. Closing a descriptor raises no
	// event, so whoever closes one calls this.
	wake(id uint64)
	stop()
}

// noPoller takes no socket: each waits in a goroutine of its own.
type noPoller struct{}

func (noPoller) watch(*Conn) bool { return false }
func (noPoller) wake(uint64)      {}
func (noPoller) stop()            {}
