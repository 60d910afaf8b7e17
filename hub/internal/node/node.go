// Package node wires the service's parts together on an open store.
package node

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/features/results"
	"github.com/canfield-race/canfield/hub/internal/features/review"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/deals"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	live "github.com/canfield-race/canfield/hub/internal/racing/rooms"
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
	s := config.Store
	heartbeat, err := lease.Take(ctx, s, config.Clock, config.Log)
	if err != nil {
		return nil, fmt.Errorf("cannot write to the store: %w", err)
	}
	dealer, players := deals.NewDealer(), account.Directory{Store: s}
	keeper := &results.Keeper{
		Store: s, Players: players, Listed: lobby.Public(s), History: history.Book{Store: s}, Reviewer: review.New(s),
		Daily: &daily.Service{Store: s, Dealer: dealer, Players: players},
	}
	// Follow needs no rooms, so it may run before these two are set.
	keeper.Rooms = live.Open(live.Config{Store: s, Clock: config.Clock, Lease: heartbeat, Log: config.Log, Deal: config.Deal, Follow: keeper.Follow})
	keeper.Daily.Rooms = keeper.Rooms

	server := &web.Server{
		Keeper: keeper, Log: config.Log, Lease: heartbeat, Organiser: &matchmaking.Organiser{Rooms: keeper.Rooms, Dealer: dealer},
		Sockets: new(socket.Server), NoChat: config.NoChat, PublicURL: config.PublicURL, Proxies: config.Proxies,
	}
	if !config.NoRateLimits {
		server.Meter = limits.NewMeter(config.Clock.Now)
	}
	return &Node{server.Routes(), server}, nil
}

// Purge deletes the rooms that finished before a time.
func (n *Node) Purge(ctx context.Context, finishedBefore time.Time) error {
	return n.Keeper.Purge(ctx, finishedBefore.UnixMilli())
}

// Close tells every socket to come back later, and stops the background work.
func (n *Node) Close() {
	n.Sockets.Shutdown()
	n.Rooms.Close()
	n.Lease.Release()
}
