package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"syscall"
	"time"

	"github.com/canfield-race/canfield/hub"
)

const (
	defaultAddr  = "127.0.0.1:8080"
	startTimeout = 10 * time.Second
	// drainTimeout is how long requests in progress may take after a signal.
	drainTimeout = 5 * time.Second
)

func defineServe(flags *flag.FlagSet) action {
	var config hub.Config
	addr := flags.String("addr", defaultAddr, "listen on `HOST:PORT`")
	chooseStore := defineStoreFlags(flags, &config)
	flags.StringVar(&config.PublicURL, "public-url", "", "the `URL` at which users reach the server, for invite links")
	flags.Func("trusted-proxies", "believe X-Forwarded headers from this `LIST` of addresses or CIDR ranges", func(list string) (err error) {
		config.TrustedProxies, err = parseProxies(list)
		return err
	})
	flags.BoolVar(&config.NoRateLimits, "no-rate-limits", false, "lift rate limits and per-client quotas, for load tests")
	flags.BoolVar(&config.NoChat, "no-chat", false, "turn room chat off")
	return func(ctx context.Context, args []string, std streams) error {
		if len(args) > 0 {
			return usagef("unexpected argument %q", args[0])
		}
		if err := chooseStore(); err != nil {
			return err
		}
		if _, _, err := net.SplitHostPort(*addr); err != nil {
			return usagef("--addr must be HOST:PORT, such as 0.0.0.0:8080, not %q", *addr)
		}
		config.Logger = slog.New(slog.NewTextHandler(std.err, nil))
		return serve(ctx, *addr, config, std)
	}
}

func parseProxies(list string) (proxies []netip.Prefix, err error) {
	for text := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		prefix, err := netip.ParsePrefix(text)
		if addr, notAddr := netip.ParseAddr(text); notAddr == nil {
			prefix = netip.PrefixFrom(addr, addr.BitLen())
		} else if err != nil {
			return nil, fmt.Errorf("%q is neither an address nor a CIDR range", text)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

// serve runs until ctx ends.
func serve(ctx context.Context, addr string, config hub.Config, std streams) error {
	listener, err := net.Listen("tcp", addr)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is in use by another program: choose another port with --addr", addr)
	} else if err != nil {
		return err
	}
	defer listener.Close()

	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	service, err := hub.New(starting, config)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler: service, ErrorLog: slog.NewLogLogger(config.Logger.Handler(), slog.LevelWarn), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 20 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 90 * time.Second,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	printWelcome(std.out, listener.Addr().(*net.TCPAddr), config)

	select {
	case err = <-failed:
	case <-ctx.Done():
		draining, cancel := context.WithTimeout(context.Background(), drainTimeout)
		defer cancel()
		if server.Shutdown(draining) != nil {
			err = server.Close()
		}
	}
	return errors.Join(err, service.Close())
}
