package main

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// room is a race that the driver plays and watches.
type room struct {
	code       string
	players    []*client
	spectators []*client
}

// growTo adds running races, each with some spectators, until there are count.
// A race's seats go to the nodes in turn.
func (s *site) growTo(ctx context.Context, count, spectators int) error {
	first := len(s.rooms)
	for i := first; i < count; i++ {
		r, all := &room{players: make([]*client, cmp.Or(s.seats, pair))}, scripts()
		for seat := range r.players {
			script := all[(i*len(r.players)+seat)%len(all)]
			r.players[seat] = &client{site: s, room: r, seat: seat, addr: s.nodes[seat%len(s.nodes)].addr, script: script}
		}
		s.rooms = append(s.rooms, r)
	}
	added := s.rooms[first:]
	err := inParallel(ctx, len(added), setupWidth, func(i int) error { return s.create(ctx, added[i].players[0].addr, added[i]) })
	if err != nil {
		return err
	}
	if err := connectAll(ctx, playersOf(added), setupWidth); err != nil {
		return err
	}
	return s.watch(ctx, added, spectators)
}

// watch adds spectators to each of some rooms.
func (s *site) watch(ctx context.Context, rooms []*room, each int) error {
	var added []*client
	for _, r := range rooms {
		for range each {
			c := &client{site: s, room: r, seat: spectator, addr: s.nodes[len(added)%len(s.nodes)].addr}
			for seat, player := range r.players {
				c.seen[seat].Store(int64(player.sent))
			}
			r.spectators, added = append(r.spectators, c), append(added, c)
		}
	}
	return connectAll(ctx, added, setupWidth)
}

// connectAll returns once every client is inside its room.
func connectAll(ctx context.Context, clients []*client, width int) error {
	if err := inParallel(ctx, len(clients), width, func(i int) error { return clients[i].connect(ctx) }); err != nil {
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
		clients = append(clients, r.spectators...)
	}
	return clients
}

// tally gathers what the clients receive.
type tally struct {
	awaited   atomic.Int64 // moves that a player or a spectator has yet to see
	delivered atomic.Int64 // boards that spectators got
	bytes     atomic.Int64 // of all messages

	mu            sync.Mutex
	answers, lags []time.Duration
}

func (t *tally) arrived(seat int, late time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if seat == spectator {
		t.lags = append(t.lags, late)
	} else {
		t.answers = append(t.answers, late)
	}
	t.awaited.Add(-1)
}

// outcome is what a stretch of play measured.
type outcome struct {
	usage
	moves, delivered, bytes int
	answerP99, lagP99       time.Duration
}

// perMove is in microseconds.
func (o outcome) perMove(cpu time.Duration) float64 { return micros(cpu) / float64(o.moves) }

// play has every player move once a period, for a time. The moves are spread
// evenly, and each is timed from when it was due, so a late driver or a stalled
// server cannot hide a wait.
func (s *site) play(ctx context.Context, period, length time.Duration) (o outcome, err error) {
	players := playersOf(s.rooms)
	// Rivals who moved back to back would share their reads and writes.
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	o.moves = len(players) * int(length/period)
	o.usage, err = s.spend(func() error {
		start := time.Now()
		for i := 0; i < o.moves && ctx.Err() == nil; i++ {
			due := start.Add(period * time.Duration(i) / time.Duration(len(players)))
			time.Sleep(time.Until(due))
			if err := players[i%len(players)].play(due); err != nil {
				return err
			}
		}
		return s.settle(ctx)
	})
	t := &s.tally
	t.mu.Lock()
	defer t.mu.Unlock()
	o.answerP99, o.lagP99, o.delivered = p99(t.answers), p99(t.lags), int(t.delivered.Swap(0))
	o.bytes = int(t.bytes.Swap(0))
	t.answers, t.lags = t.answers[:0], t.lags[:0]
	return o, err
}

// rushTo plays as fast as the server answers, until every seat has n moves.
func (s *site) rushTo(ctx context.Context, n int) error {
	const ahead = 200
	for players := playersOf(s.rooms); players[0].sent < n; {
		for range min(ahead, n-players[0].sent) {
			for _, player := range players {
				if err := player.play(time.Now()); err != nil {
					return err
				}
			}
		}
		if _, err := s.play(ctx, time.Second, 0); err != nil { // waits, and forgets the times
			return err
		}
	}
	return nil
}

func (s *site) settle(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return await(ctx, "everyone has seen every move", func() bool { return s.tally.awaited.Load() == 0 })
}

// p99 is the 99th percentile by nearest rank, or 0 of nothing.
func p99(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[int(math.Ceil(0.99*float64(len(times))))-1]
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
