// Package web is the service's routes: pages, the JSON API and the websocket. It
// alone imports views, and it has rooms only as the filter shows them.
package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"golang.org/x/time/rate"

	"github.com/canfield-race/canfield/hub/internal/features/audience"
	"github.com/canfield-race/canfield/hub/internal/features/bots"
	"github.com/canfield-race/canfield/hub/internal/features/clubs"
	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/hints"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/features/matchmaking"
	"github.com/canfield-race/canfield/hub/internal/features/ongoing"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/features/partyaudience"
	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/features/review"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/people/presence"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
)

// Config is what the routes are made from. Each handler gets only its part.
type Config struct {
	Log *slog.Logger
	// Now is the shared time, and Ready shows whether the store takes writes.
	Now   func() int64
	Ready func(context.Context) error
	// Timeout bounds one request, or one message that is not a move. It is short while the store is out of reach.
	Timeout func() time.Duration
	Meter   *limits.Meter
	Sockets *socket.Server
	NoChat  bool
	// PublicURL is where users reach the service, or nil to go by each request.
	PublicURL *url.URL
	// Proxies are the addresses whose forwarding headers are believed.
	Proxies []netip.Prefix

	Accounts       *account.Accounts
	Presence       *presence.Presence
	Audiences      *audience.Audiences
	Lobby          *lobby.Lobby
	Recent         *lobby.Recent
	Ongoing        *ongoing.Ongoing
	History        *history.History
	Ratings        *ratings.Ratings
	Clubs          *clubs.Clubs
	Challenges     *daily.Challenges
	Leaderboards   *daily.Leaderboards
	Matchmaker     *matchmaking.Matchmaker
	QuickRaces     *matchmaking.QuickRaces
	Parties        *parties.Parties
	PartyAudiences *partyaudience.Audiences
	Bots           *bots.Bots
	Hints          *hints.Hints
	Reviewer       *review.Reviewer
}

// New is the handler for every request.
func New(c Config) http.Handler {
	who := identity{c.Accounts, c.Meter}
	show := presenter{c.Accounts, c.Presence, c.Ratings}
	find := roomFinder{c.Audiences, c.Challenges, c.Parties, c.Meter, show}
	listed, games := newListedRooms(c, show), ongoingGames{c.Ongoing, show}
	sockets := &sockets{who, c.Sockets, c.Log, c.Now, c.Timeout, rate.Sometimes{Interval: time.Minute}}
	findParty := partyFinder{c.Parties, c.Accounts, c.Meter}
	dailies, played := dailyAPI{c.Challenges, c.Leaderboards, c.Now}, careers{c.History, games}
	tables := clubTables{findParty, dailies, c.Clubs}
	after := afterwards{find, dailies, played, tables}
	h := handlers{
		identity:    who,
		players:     playerAPI{who, c.Accounts, c.History, c.Ratings},
		exports:     exports{find, c.Accounts, c.History, c.Timeout},
		rooms:       roomAPI{find, show, c.Lobby},
		newRooms:    newRooms{who, find, c.Matchmaker, c.QuickRaces, c.Challenges},
		replays:     replays{find, c.Meter, c.Reviewer},
		daily:       dailies,
		socket:      &roomSocket{sockets, find, !c.NoChat, c.Audiences, c.PartyAudiences, c.Parties, c.Matchmaker, c.Bots, c.Hints},
		parties:     partyAPI{who, findParty, c.Parties},
		partySocket: partySocket{sockets, findParty, !c.NoChat, c.PartyAudiences, c.Parties},
		partyPages:  partyPages{findParty, find, tables, !c.NoChat},

		lobby:      lobbyPages{find, findParty, listed, games, who},
		roomPages:  roomPages{find, after, !c.NoChat},
		afterwards: after,
		dailyPages: dailyPages{dailies, show, played, tables, newPlayingNow(c, show)},
		tv:         tvPage{listed, newRerun(c), find, !c.NoChat},
		bigScreens: bigScreens{find, findParty},
		me:         mePages{who, played, c.Accounts, c.Ratings, c.Now},
		link:       linkPages{who, c.Accounts},
	}
	h.clubs = clubPages{tables, h.parties}
	return withSecurityHeaders(h.routes(newGate(c, who), readiness(c)))
}

func withSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // a room's address is its key
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
