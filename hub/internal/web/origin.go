package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// origins knows where requests come from.
type origins struct {
	public     *url.URL // nil to go by each request
	proxies    []netip.Prefix
	protection *http.CrossOriginProtection
}

func newOrigins(public *url.URL, proxies []netip.Prefix) origins {
	o := origins{public, proxies, http.NewCrossOriginProtection()}
	if public != nil {
		_ = o.protection.AddTrustedOrigin(public.String()) // a scheme and a host, so valid
	}
	return o
}

// clientOf is the address that a request came from: the nearest one that is no
// named proxy. An IPv6 client is known by its /64, all of which is its own.
func (o origins) clientOf(r *http.Request) string {
	addr := peerOf(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !o.isProxy(addr) {
			break
		}
		addr = earlier.Unmap()
	}
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
}

func peerOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // all peers without an address count as one
	return peer.Addr().Unmap().WithZone("")
}

func (o origins) isProxy(addr netip.Addr) bool {
	return slices.ContainsFunc(o.proxies, func(proxy netip.Prefix) bool { return proxy.Contains(addr) })
}

// originOf is the scheme and host for links that leave the site.
func (o origins) originOf(r *http.Request) string {
	switch {
	case o.public != nil:
		return o.public.String()
	case r.TLS != nil, o.isProxy(peerOf(r)) && r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// crossSite reports whether another site's page is changing something or
// opening a socket.
func (o origins) crossSite(r *http.Request) bool {
	if r.Header.Get("Upgrade") != "" {
		// An upgrade is a GET, which the check lets through.
		asPost := *r
		asPost.Method, r = http.MethodPost, &asPost
	}
	return o.protection.Check(r) != nil
}
