package shared

import (
	"net/http"
	"net/netip"
	"strings"
)

// forwarded reads what proxies say of a request. Each of its lists has the farthest hop first.
type forwarded http.Header

// list reads the X- header that most proxies send, or else a parameter of RFC 7239's. Quotes are
// not heeded, or one that a client left open would swallow what the proxy adds.
func (f forwarded) list(header, parameter string) (hops []string) {
	values := http.Header(f).Values(header)
	standard := values == nil
	if standard {
		values = http.Header(f).Values("Forwarded")
	}
	for _, value := range values {
		for hop := range strings.SplitSeq(value, ",") {
			if standard {
				hop = parameterOf(hop, parameter)
			}
			hops = append(hops, strings.Trim(hop, " \t\""))
		}
	}
	return hops
}

func parameterOf(element, wanted string) string {
	for pair := range strings.SplitSeq(element, ";") {
		if name, value, _ := strings.Cut(pair, "="); strings.EqualFold(strings.TrimSpace(name), wanted) {
			return value
		}
	}
	return ""
}

func (f forwarded) first(header, parameter string) string {
	return append(f.list(header, parameter), "")[0]
}

func (f forwarded) clients() []string {
	if hops := f.list("X-Forwarded-For", "for"); hops != nil {
		return hops
	}
	return http.Header(f).Values("X-Real-Ip")
}

func (f forwarded) host() string { return f.first("X-Forwarded-Host", "host") }

// secure takes "wss" too, which Traefik sends for a websocket.
func (f forwarded) secure() bool {
	scheme := strings.ToLower(f.first("X-Forwarded-Proto", "proto"))
	return scheme == "https" || scheme == "wss"
}

// parseHop reads an address with or without brackets and a port.
func parseHop(hop string) (netip.Addr, error) {
	addr, err := netip.ParseAddr(strings.Trim(hop, "[]"))
	if port := strings.LastIndexByte(hop, ':'); err != nil && port > 0 {
		addr, err = netip.ParseAddr(strings.Trim(hop[:port], "[]"))
	}
	return addr.Unmap().WithZone(""), err
}
