package main

import (
	"context"
	"time"
)

// heldP99 is the p99 of the answer under which a server holds its rooms.
const heldP99 = 50 * time.Millisecond

// sizes is how large the work is.
type sizes struct {
	rooms, spectators int
	racers, seats     int   // in all, and in a party
	ladder            []int // numbers of rooms, rising

	// period is the time between a player's moves.
	period time.Duration
	// Play is measured for window, or for step on the ladder.
	warmUp, window, step time.Duration
	// lull lets a crowd's arrival die down.
	lull time.Duration
}

var fullSizes = sizes{
	rooms: 1000, spectators: 5000, racers: 2000, seats: mostSeats,
	ladder: []int{1000, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000, 5000, 6000},
	period: 500 * time.Millisecond,
	warmUp: 2 * time.Second, window: 8 * time.Second, step: 3 * time.Second, lull: 6 * time.Second,
}

// note records a figure of the trial in progress.
type note func(figure string, value float64)

// trial measures on a fresh site.
type trial func(context.Context, *site, note) error

// playing plays some rooms that each have a spectator.
func (z sizes) playing(rooms int, like shape) trial {
	return func(ctx context.Context, s *site, note note) error {
		s.shape = like
		idle, err := s.nodes[0].memory()
		if err != nil {
			return err
		}
		if err := s.growTo(ctx, rooms, 1); err != nil {
			return err
		}
		if like.party {
			if err := pause(ctx, z.lull); err != nil {
				return err
			}
		}
		o, err := s.play(ctx, z.period, z.warmUp, z.window)
		if err != nil {
			return err
		}
		// A racer makes one move a period. The spectator's bytes are shared among the racers.
		note("sent", float64(o.bytes)/float64(o.moves)/z.period.Seconds())
		busy, err := s.nodes[0].memory()
		o.report(note)
		if len(s.nodes) == 1 {
			note("memory", float64(busy-idle)/1024/float64(len(s.clients())))
		}
		return err
	}
}

// crowd plays one race before many spectators.
func (z sizes) crowd(ctx context.Context, s *site, note note) error {
	if err := s.growTo(ctx, 1, z.spectators); err != nil {
		return err
	}
	if err := pause(ctx, z.lull); err != nil {
		return err
	}
	watched, err := s.play(ctx, z.period, z.warmUp, z.window)
	if err != nil {
		return err
	}
	watched.report(note)
	note("server", watched.perMove(watched.server)/1000)
	return nil
}

// capacity climbs the ladder until a step fails twice in a row.
func (z sizes) capacity(ctx context.Context, s *site, note note) error {
	held := 0
	defer func() { note("rooms", float64(held)) }() // also if an overloaded server breaks off
	for _, rooms := range z.ladder {
		if err := s.growTo(ctx, rooms, 1); err != nil {
			return err
		}
		o, err := s.play(ctx, z.period, z.warmUp, z.step)
		if err == nil && o.p99[mover] >= heldP99 {
			o, err = s.play(ctx, z.period, 0, z.step)
		}
		if err != nil {
			return err
		}
		if o.p99[mover] >= heldP99 {
			break
		}
		held = rooms
	}
	return nil
}
