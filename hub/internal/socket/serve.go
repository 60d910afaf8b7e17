package socket

// Serve is Listen, and waits until the socket has closed.
func (c *Conn) Serve(handle func(text []byte)) {
	ended := make(chan struct{})
	c.Listen(handle, func() { close(ended) })
	<-ended
}
