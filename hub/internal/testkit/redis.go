package testkit

import (
	"net"
	"os/exec"
	"regexp"
	"testing"
)

// Redis is a real redis-server on a free loopback port.
type Redis struct {
	*Process
	Addr string
}

var redisReady = regexp.MustCompile(`(?i)ready to accept connections`)

// StartRedis starts a server in a directory of its own, with extra arguments.
func StartRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	program, dir := Program(t, "redis-server"), t.TempDir()
	// Another process can take the free port first.
	for try := 1; ; try++ {
		addr := FreeAddr(t)
		host, port, _ := net.SplitHostPort(addr)
		cmd := exec.Command(program, append([]string{"--bind", host, "--port", port, "--dir", dir, "--save", ""}, args...)...)
		process, _, err := StartProcess(t, redisReady, cmd)
		if err == nil {
			return &Redis{process, addr}
		}
		if try == 3 {
			t.Fatal(err)
		}
	}
}

// URL is the value for --redis.
func (r *Redis) URL() string { return "redis://" + r.Addr }
