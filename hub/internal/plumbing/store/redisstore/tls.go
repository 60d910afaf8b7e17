package redisstore

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
)

type dialer = func(ctx context.Context, network, addr string) (net.Conn, error)

// dialer gives nil, for the library's own, unless there is TLS. Then each server may have
// a certificate for its own host, or share one for the URL's. The library knows only the latter.
func (t target) dialer(config *tls.Config) (dialer, error) {
	if err := t.trust(config); err != nil || config == nil {
		return nil, err
	}
	own := config.Clone()
	own.ServerName = "" // so the host that is dialled
	return func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := (&tls.Dialer{Config: own}).DialContext(ctx, network, addr)
		if errors.As(err, new(x509.HostnameError)) {
			return (&tls.Dialer{Config: config}).DialContext(ctx, network, addr)
		}
		return conn, err
	}, nil
}

// trust has TLS accept the URL's certificate authority, in place of the system's.
func (t target) trust(config *tls.Config) error {
	if t.caFile == "" {
		return nil
	}
	if config == nil {
		return errors.New("the Redis URL has a ca_file, so it must begin with rediss://")
	}
	certificates, err := os.ReadFile(t.caFile)
	if err != nil {
		return fmt.Errorf("the Redis URL's ca_file: %w", err)
	}
	config.RootCAs = x509.NewCertPool()
	if !config.RootCAs.AppendCertsFromPEM(certificates) {
		return fmt.Errorf("%s holds no PEM certificate", t.caFile)
	}
	return nil
}
