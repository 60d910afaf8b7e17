// Package visibility is the one filter between a room and whoever looks at it.
// Every card, move and seed that leaves the service passes through here.
package visibility

import (
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// Viewer is who is looking.
type Viewer struct {
	// Player is "" for someone anonymous.
	Player string
	// PlayedDaily is set if the viewer's own attempt on this room's daily deal
	// has ended.
	PlayedDaily bool
}

// Level is how much of a seat's game a viewer may see.
type Level uint8

// The levels, from least to most.
const (
	Nothing  Level = iota
	Progress       // counts only
	Board          // the face-up cards and the moves
	Own            // also the legal moves, and whether the game is stuck
)

// Levels has a viewer's Level for each seat number.
type Levels [race.MaxSeats]Level

// Of decides what a viewer may see of each seat.
func Of(r *race.Room, v Viewer, now int64) (levels Levels) {
	if !r.Dealt() {
		return levels
	}
	own, others := r.SeatOf(v.Player), Board
	switch {
	case own != nil && !own.Done(),
		r.Options.Watch == race.WatchProgress && r.Phase != race.Finished,
		SpoilsDaily(r, v, now):
		others = Progress
	}
	for _, seat := range r.Seats {
		levels[seat.Number] = others
	}
	if own != nil {
		levels[own.Number] = Own
	}
	return levels
}

// SpoilsDaily reports whether the room holds a daily deal that the viewer may
// still play.
func SpoilsDaily(r *race.Room, v Viewer, now int64) bool {
	return r.Kind == race.Daily && now < r.Deal.PublicAt && !v.PlayedDaily && r.SeatOf(v.Player) == nil
}

// Seed gives the room's seed, or a refusal that says when it will be public.
func Seed(r *race.Room, now int64) (string, error) {
	switch {
	case r.Kind == race.Daily:
		return DailySeed(r.Deal, now)
	case r.Options.Seed != "" || r.Phase == race.Finished:
		return r.Deal.Seed, nil
	case r.Phase == race.Cancelled:
		return "", refusal.New(refusal.NotPublic, "this room was closed before it started, so its deal was never shown")
	}
	return "", refusal.New(refusal.NotPublic, "the deal stays secret until the game is over")
}

// DailySeed is Seed for a daily deal.
func DailySeed(deal race.Deal, now int64) (string, error) {
	if now < deal.PublicAt {
		return "", refusal.New(refusal.NotPublic, "this daily deal stays secret until its day closes at 00:30 UTC")
	}
	return deal.Seed, nil
}
