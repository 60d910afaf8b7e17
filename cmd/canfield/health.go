package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"
)

// defineHealth serves a container image, which has no other HTTP client.
func defineHealth(flags *flag.FlagSet) action {
	addr := flags.String("addr", cmp.Or(strings.TrimSpace(os.Getenv("CANFIELD_ADDR")), defaultAddr), "the `HOST:PORT` that the server listens on")
	return func(ctx context.Context, args []string, std streams) error {
		if len(args) > 0 {
			return usagef("unexpected argument %q: give the address with --addr", args[0])
		}
		host, port, err := net.SplitHostPort(*addr)
		if err != nil {
			return usagef("--addr must be HOST:PORT, not %q", *addr)
		}
		if host == "" || net.ParseIP(host).IsUnspecified() {
			host = "127.0.0.1"
		}
		ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/readyz", nil)
		if err != nil {
			return err
		}
		request.Close = true
		response, err := new(http.Transport).RoundTrip(request) // never through a proxy
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("the server answers %s", response.Status)
		}
		fmt.Fprintln(std.out, "ready")
		return nil
	}
}
