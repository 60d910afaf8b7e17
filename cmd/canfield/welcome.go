package main

import (
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strconv"

	"github.com/canfield-race/canfield/hub"
)

// printWelcome says where the server is, and how friends reach it.
func printWelcome(w io.Writer, addr *net.TCPAddr, config hub.Config) {
	link := func(ip net.IP) string { return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(addr.Port)) }
	local := addr.IP
	if local.IsUnspecified() {
		local = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintf(w, "Canfield Race is at %s\n", link(local))
	if dir, err := filepath.Abs(config.DataDir); config.DataDir != "" && err == nil {
		fmt.Fprintf(w, "Games are kept in %s\n", dir)
	}
	switch {
	case config.PublicURL != "":
		fmt.Fprintf(w, "Friends open %s\n", config.PublicURL)
	case addr.IP.IsLoopback():
		fmt.Fprintf(w, "Only this machine can reach it. To let friends on other machines in, add --addr 0.0.0.0:%d\n", addr.Port)
	case addr.IP.IsUnspecified():
		fmt.Fprintln(w, "Friends on your network use this machine's address. Open it yourself too, so that invite links work for them.")
		for _, ip := range networkAddresses() {
			fmt.Fprintf(w, "  %s\n", link(ip))
		}
	}
}

func networkAddresses() (ips []net.IP) {
	addrs, _ := net.InterfaceAddrs() // with none, the advice stands without examples
	for _, addr := range addrs {
		if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			ips = append(ips, network.IP)
		}
	}
	return ips
}
