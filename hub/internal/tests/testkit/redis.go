package testkit

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
)

// Redis is a real redis-server on a free loopback port.
type Redis struct {
	*Process
	Addr string
	// Dir has its files.
	Dir string
	// Front is the way to a server of a ReplicatedCluster, which the others name as its address.
	Front *Relay

	t      testing.TB
	setup  Setup
	config []string // lines
}

// Setup is which server is run, and how it guards itself. The zero value is Redis, unguarded.
type Setup struct {
	Password    string
	Certificate *Certificate
	// Hosts, if there are any, are those that a server's certificate is for. Sentinel's and a Cluster's first have FirstHosts.
	Hosts, FirstHosts []string
	// Program is redis-server if it is "".
	Program string
}

// Secured is a password and TLS.
func Secured(t testing.TB) Setup { return Setup{Password: "p@ss/w0rd", Certificate: NewCertificate(t)} }

var redisReady = regexp.MustCompile(`(?i)ready to accept connections|\+monitor master`)

// StartRedis starts a server in a directory of its own, with extra arguments.
func StartRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	return Setup{}.StartRedis(t, strings.Split(" "+strings.Join(args, " "), " --")...)
}

// StartRedis starts a server that is set up so, with extra lines of configuration.
func (s Setup) StartRedis(t testing.TB, config ...string) *Redis {
	t.Helper()
	r := &Redis{Dir: t.TempDir(), t: t, setup: s, config: config}
	r.Start()
	return r
}

// Start runs a server that has stopped again: on its files, and on a new port.
func (r *Redis) Start() {
	r.t.Helper()
	program, path := Program(r.t, cmp.Or(r.setup.Program, "redis-server")), filepath.Join(r.Dir, "redis.conf")
	// Another process can take the free port first.
	for try := 1; ; try++ {
		r.Addr = FreeAddr(r.t)
		config := strings.Join(append(r.baseConfig(), r.config...), "\n")
		if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
			r.t.Fatal(err)
		}
		cmd := exec.Command(program, path)
		if strings.Contains(config, "\nsentinel ") {
			cmd.Args = append(cmd.Args, "--sentinel")
		}
		var err error
		if r.Process, _, err = StartProcess(r.t, redisReady, cmd); err == nil {
			return
		} else if try == 3 {
			r.t.Fatal(err)
		}
	}
}

func (r *Redis) baseConfig() []string {
	lines := []string{"bind 127.0.0.1", `dir "` + r.Dir + `"`, `save ""`, "port " + r.port(), "repl-diskless-sync-delay 0", "appendonly yes", "appendfsync no"}
	if slices.Contains(r.config, clusterEnabled) {
		_, busPort, _ := net.SplitHostPort(FreeAddr(r.t))
		lines = append(lines, "cluster-port "+busPort)
	}
	if password := r.setup.Password; password != "" {
		lines = append(lines, "requirepass "+password, "masterauth "+password)
	}
	if c := r.setup.Certificate; c != nil {
		own := c.File
		if r.setup.Hosts != nil {
			own = c.Issue(r.t, r.setup.Hosts...)
		}
		lines = append(lines, "port 0", "tls-port "+r.port(), "tls-auth-clients no", "tls-replication yes", "tls-cluster yes",
			`tls-cert-file "`+own+`"`, `tls-ca-cert-file "`+c.File+`"`, `tls-key-file "`+c.KeyFile+`"`)
	}
	return lines
}

func (r *Redis) port() string {
	_, port, _ := net.SplitHostPort(r.Addr)
	return port
}

// URL is the value for --redis.
func (r *Redis) URL() string { return r.urlWith(url.Values{}) }

func (r *Redis) urlWith(query url.Values) string {
	u := url.URL{Scheme: "redis", Host: r.Addr}
	if r.setup.Password != "" {
		u.User = url.UserPassword("", r.setup.Password)
	}
	if r.setup.Certificate != nil {
		u.Scheme = "rediss"
		query.Set("ca_file", r.setup.Certificate.File)
	}
	u.RawQuery = query.Encode()
	return u.String()
}

// Do runs a command on a connection of its own. An error fails the test.
func (r *Redis) Do(args ...any) any {
	r.t.Helper()
	options := &redis.Options{Addr: r.Addr, Password: r.setup.Password, Protocol: 2, ReadTimeout: Patience, DialTimeout: Patience}
	if c := r.setup.Certificate; c != nil {
		options.TLSConfig = &tls.Config{RootCAs: c.Pool, ServerName: append(slices.Clip(r.setup.Hosts), "127.0.0.1")[0]}
	}
	client := redis.NewClient(options)
	defer client.Close()
	reply, err := client.Do(r.t.Context(), args...).Result()
	if err != nil {
		r.t.Fatalf("%v: %v", args, err)
	}
	return reply
}

// Calls counts how often a server has run a command.
func (r *Redis) Calls(command string) (calls int) {
	r.t.Helper()
	_, figures, _ := strings.Cut(fmt.Sprint(r.Do("INFO", "commandstats")), "cmdstat_"+command+":calls=")
	_, _ = fmt.Sscanf(figures, "%d", &calls) // none if it is not listed
	return calls
}
