package shared

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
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
	for _, hop := range slices.Backward(forwarded(r.Header).clients()) {
		earlier, err := parseHop(hop)
		if err != nil || !o.isProxy(addr) {
			break
		}
		addr = earlier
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

// believed is what a named proxy says of a request, and else nothing.
func (o origins) believed(r *http.Request) forwarded {
	if !o.isProxy(peerOf(r)) {
		return nil
	}
	return forwarded(r.Header)
}

// originOf is the scheme and host for links that leave the site.
func (o origins) originOf(r *http.Request) string {
	switch said := o.believed(r); {
	case o.public != nil:
		return o.public.String()
	case r.TLS != nil, said.secure():
		return "https://" + cmp.Or(said.host(), r.Host)
	default:
		return "http://" + cmp.Or(said.host(), r.Host)
	}
}

// crossSite reports whether another site's page is changing something or
// opening a socket.
func (o origins) crossSite(r *http.Request) bool {
	asSent := *r
	if r.Header.Get("Upgrade") != "" {
		asSent.Method = http.MethodPost // an upgrade is a GET, which the check lets through
	}
	if o.protection.Check(&asSent) == nil {
		return false
	}
	asSent.Host = cmp.Or(o.believed(r).host(), r.Host)
	return o.protection.Check(&asSent) != nil
}
