// Package node wires the service's parts together on an open store.
package node

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/lease"
	"github.com/canfield-race/canfield/hub/internal/limits"
	"github.com/canfield-race/canfield/hub/internal/live"
	"github.com/canfield-race/canfield/hub/internal/lobby"
	"github.com/canfield-race/canfield/hub/internal/organise"
	"github.com/canfield-race/canfield/hub/internal/player"
	"github.com/canfield-race/canfield/hub/internal/race"
	"github.com/canfield-race/canfield/hub/internal/sight"
	"github.com/canfield-race/canfield/hub/internal/socket"
	"github.com/canfield-race/canfield/hub/internal/store"
	"github.com/canfield-race/canfield/hub/internal/web"
)

// Config is a node's settings. Tests give their own Clock and Deal.
type Config struct {
	Store store.Store
	Log   *slog.Logger
	Clock clockwork.Clock
	Deal  race.Dealer

	NoRateLimits bool
	NoChat       bool
	PublicURL    *url.URL
	Proxies      []netip.Prefix
}

// Node is one running copy of the service.
type Node struct {
	http.Handler
	*web.Server
}

// Start runs a node until Close, which leaves the store open.
func Start(ctx context.Context, config Config) (*Node, error) {
	heartbeat, err := lease.Take(ctx, config.Store, config.Clock, config.Log)
	if err != nil {
		return nil, fmt.Errorf("cannot write to the store: %w", err)
	}
	n := &Node{Server: &web.Server{
		Log: config.Log, Lease: heartbeat, Players: player.Directory{Store: config.Store}, Listed: lobby.Public(config.Store),
		Sockets: new(socket.Server), NoChat: config.NoChat, PublicURL: config.PublicURL, Proxies: config.Proxies,
	}}
	if !config.NoRateLimits {
		n.Meter = limits.NewMeter()
	}
	n.Rooms = live.Open(live.Config{
		Store: config.Store, Clock: config.Clock, Lease: heartbeat, Log: config.Log, Deal: config.Deal, Follow: n.follow,
	})
	n.Organiser = &organise.Organiser{Rooms: n.Rooms}
	n.Handler = n.Routes()
	return n, nil
}

// follow writes all that follows from a room's state.
func (n *Node) follow(ctx context.Context, room sight.Scene) error {
	if room.Options.Listed {
		return n.Listed.Update(ctx, room)
	}
	return nil
}

// Close tells every socket to come back later, and stops the background work.
func (n *Node) Close() {
	n.Sockets.Shutdown()
	n.Rooms.Close()
	n.Lease.Release()
}
