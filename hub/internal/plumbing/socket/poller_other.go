//go:build !linux

package socket

// poller takes no socket here: each waits in a goroutine of its own.
type poller struct{}

func startPoller() *poller       { return nil }
func (*poller) watch(*Conn) bool { return false }
func (*poller) wake(uint64)      {}
func (*poller) stop()            {}
