package redisstore

import (
	"context"
	"net"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/canfield-race/canfield/hub/internal/plumbing/quickconn"
)

// trustedFor is how long after its last write a connection is taken to be open. If it is not, the library tries another.
const trustedFor = 10 * time.Millisecond

// quickened has a client that has no connection yet use quickconn. That saves 12% of the CPU a
// move, since one call of the usual kind for each batch is enough to wake the scheduler's monitor.
func quickened(client *redis.Client) *redis.Client {
	client.AddHook(quickConns{})
	return client
}

type quickConns struct{}

func (quickConns) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := next(ctx, network, addr)
		if err != nil {
			return nil, err
		}
		if quick := quickconn.New(conn); quick.Raw != nil {
			return &pooledConn{Conn: quick}, nil
		}
		return conn, nil
	}
}

func (quickConns) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (quickConns) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

// pooledConn is spared the pool's check, a system call of the usual kind, while it is in constant use.
type pooledConn struct {
	*quickconn.Conn
	wroteAt time.Time
}

func (c *pooledConn) Write(data []byte) (int, error) {
	c.wroteAt = time.Now()
	return c.Conn.Write(data)
}

// SyscallConn is how the pool looks whether Redis has closed a connection.
func (c *pooledConn) SyscallConn() (syscall.RawConn, error) {
	if time.Since(c.wroteAt) < trustedFor {
		return unchecked{c.Raw}, nil
	}
	return c.Raw, nil
}

type unchecked struct{ syscall.RawConn }

func (unchecked) Read(func(uintptr) bool) error { return nil }
