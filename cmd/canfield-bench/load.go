package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"
)

// room is a race that the driver plays and watches.
type room struct {
	code       string
	party      string // its party's code, if it is a round
	players    []*client
	spectators []*client
	// seated has the player in each of the server's seats, which go to whoever comes first.
	seated [mostSeats]atomic.Int64
	// followers are the sockets to its party.
	followers []*client
}

// shape is what a site's new rooms are like.
type shape struct {
	seats int
	// watch is their option of that name.
	watch string
	// party makes each a party's round, and pages its sockets those of browsers.
	party, pages bool
}

var races = shape{seats: pair, watch: "open"}

// growTo adds running races, each with some spectators, until there are count.
// A race's seats go to the nodes in turn.
func (s *site) growTo(ctx context.Context, count, spectators int) error {
	first := len(s.rooms)
	for i := first; i < count; i++ {
		r, all := &room{players: make([]*client, s.seats)}, scripts()
		for seat := range r.players {
			script := all[(i*len(r.players)+seat)%len(all)]
			r.players[seat] = &client{site: s, room: r, seat: seat, addr: s.nodes[seat%len(s.nodes)].addr, script: script}
		}
		s.rooms = append(s.rooms, r)
	}
	added := s.rooms[first:]
	err := inParallel(ctx, len(added), func(i int) error { return s.create(ctx, added[i].players[0].addr, added[i], s.shape) })
	if err != nil {
		return err
	}
	var followers []*client
	for _, r := range added {
		followers = append(followers, r.followers...)
	}
	if err := connectAll(ctx, append(followers, playersOf(added)...)); err != nil {
		return err
	}
	var watching []*client
	for _, r := range added {
		for range spectators {
			c := &client{site: s, room: r, seat: spectator, addr: s.nodes[len(watching)%len(s.nodes)].addr}
			r.spectators, watching = append(r.spectators, c), append(watching, c)
		}
	}
	return connectAll(ctx, watching)
}

// connectAll returns once every client is inside its room.
func connectAll(ctx context.Context, clients []*client) error {
	if err := inParallel(ctx, len(clients), func(i int) error { return clients[i].connect(ctx) }); err != nil {
		return err
	}
	return await(ctx, "every socket is in its room", func() bool {
		return !slices.ContainsFunc(clients, func(c *client) bool { return !c.inside.Load() })
	})
}

func playersOf(rooms []*room) (players []*client) {
	for _, r := range rooms {
		players = append(players, r.players...)
	}
	return players
}

func (s *site) clients() []*client {
	clients := playersOf(s.rooms)
	for _, r := range s.rooms {
		clients = append(append(clients, r.spectators...), r.followers...)
	}
	return clients
}

// turn is a move, and when it is due.
type turn struct {
	player *client
	due    time.Duration
}

// turns has every player move once for each period of a stretch, at random moments in it.
func (s *site) turns(period, from, length time.Duration) (turns []turn) {
	for _, player := range playersOf(s.rooms) {
		for range length / period {
			turns = append(turns, turn{player, from + rand.N(length)})
		}
	}
	slices.SortFunc(turns, func(a, b turn) int { return cmp.Compare(a.due, b.due) })
	return turns
}

// play measures a stretch of play that follows its warm-up without a break, so that work which a server
// puts off is counted once. Each move is timed from when it was due, so a late driver or a stalled
// server cannot hide a wait.
func (s *site) play(ctx context.Context, period, warmUp, length time.Duration) (outcome, error) {
	warming, measured := s.turns(period, 0, warmUp), s.turns(period, warmUp, length)
	start := time.Now()
	send := func(turns []turn, until time.Duration) error {
		for i := 0; i < len(turns) && ctx.Err() == nil; i++ {
			due := start.Add(turns[i].due)
			time.Sleep(time.Until(due))
			if err := turns[i].player.play(due); err != nil {
				return err
			}
		}
		return pause(ctx, time.Until(start.Add(until)))
	}
	if err := send(warming, warmUp); err != nil {
		return outcome{}, err
	}
	s.tally.forget()
	before, err := s.used()
	if err != nil {
		return outcome{}, err
	}
	if err := send(measured, warmUp+length); err != nil {
		return outcome{}, err
	}
	after, err := s.used()
	if err == nil {
		err = await(ctx, "everyone has seen every move", func() bool { return s.tally.awaited.Load() == 0 })
	}
	return s.tally.take(usage{after.server - before.server, after.redis - before.redis}, len(measured)), err
}
