package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// clientOf is the address that a request came from: the nearest one that is no
// named proxy. An IPv6 client is known by its /64, all of which is its own.
func (s *Server) clientOf(r *http.Request) string {
	addr := peerOf(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.isProxy(addr) {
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

func (s *Server) isProxy(addr netip.Addr) bool {
	return slices.ContainsFunc(s.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(addr) })
}

// originOf is the scheme and host for links that leave the site.
func (s *Server) originOf(r *http.Request) string {
	switch {
	case s.PublicURL != nil:
		return s.PublicURL.String()
	case r.TLS != nil, s.isProxy(peerOf(r)) && r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// crossSite reports whether another site's page is changing something or
// opening a socket.
func (s *Server) crossSite(r *http.Request) bool {
	if r.Header.Get("Upgrade") != "" {
		// An upgrade is a GET, which the check lets through.
		asPost := *r
		asPost.Method, r = http.MethodPost, &asPost
	}
	return s.crossOrigin.Check(r) != nil
}
