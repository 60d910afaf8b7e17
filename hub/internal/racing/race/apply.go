package race

import (
	"errors"
	"fmt"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
)

// Change is what viewers must be told of an event.
type Change struct {
	moved uint64 // a bit for each seat number
	// Climbed is set if some seat's best rose, which can change the standings.
	Climbed bool
	// Room is set if anything but a board changed.
	Room bool
}

// Every seat number has a bit in Change.
const _ = uint64(1) << (MaxSeats - 1)

// Moved reports whether a seat's board changed.
func (c Change) Moved(seat *Seat) bool { return c.moved&(1<<seat.Number) != 0 }

// Apply folds in the log's next event. After an error the room is unusable.
func (r *Room) Apply(e *Event) (Change, error) {
	change := Change{Room: e.Type != moved && e.Type != scripted}
	if r.Exists() == (e.Type == created) {
		return change, fmt.Errorf("a %q event cannot come here", e.Type)
	}
	if e.Format > newestFormat || e.Rules > rulesVersion {
		return change, refusal.New(refusal.Unavailable, "the room has format %d and rules %d: it needs a newer canfield", e.Format, max(e.Rules, rulesVersion))
	}
	r.LastAt = max(r.LastAt, e.At)
	if r.PausedAt != 0 && e.Type.endsPause() {
		r.resume()
		change.Room = true
	}
	if err := r.apply(e, &change); err != nil {
		return change, fmt.Errorf("%q event while %s: %w", e.Type, r.Phase, err)
	}
	r.advancePhase()
	return change, nil
}

var errOutOfPlace = errors.New("it does not fit the room's state")

func (r *Room) apply(e *Event, change *Change) error {
	switch {
	case e.Type == created:
		return r.create(e)
	case e.Type == joined && r.Phase == Waiting && e.Entrant != nil:
		return r.seat(e.Seat, *e.Entrant, e.Node)
	case e.Type == launched && r.Phase == Waiting:
		for _, seat := range slices.Clone(r.Seats) {
			if !seat.Ready && seat.Number != r.Host {
				r.unseat(seat)
			}
		}
		r.beginCountdown()
	case e.Type == opened:
		r.Awaited = nil
	case e.Type == started && r.Phase == Countdown:
		r.showCards()
	case e.Type == scripted && r.Phase == Racing:
		return r.playScripts(e.At, change)
	case e.Type == skipped && r.Phase == Racing:
		return r.skipScripts(change)
	case e.Type == ended && !r.Phase.Over():
		r.end(e.Reason, r.LastAt)
	default:
		return r.applyToSeat(e, change)
	}
	return nil
}

func (r *Room) applyToSeat(e *Event, change *Change) error {
	switch seat := r.Seat(e.Seat); {
	case seat == nil:
		return errOutOfPlace
	case e.Type == moved && seat.Status == Playing:
		return r.play(seat, e.Move, r.LastAt-r.StartsAt, change)
	case (e.Type == readied || e.Type == unreadied) && r.Phase == Waiting:
		seat.Ready = e.Type == readied
	case e.Type == left && r.Phase == Waiting:
		r.unseat(seat)
	case e.Type == removed && r.Phase == Waiting:
		if r.unseat(seat); seat.Human() {
			r.removed = append(r.removed, seat.Player)
		}
	case e.Type == hosted:
		r.Host = seat.Number
	case e.Type == stopped && r.Phase != Waiting && !seat.Done():
		seat.stop(e.Reason, r.LastAt-r.StartsAt)
	case e.Type == rematched && r.Phase == Finished:
		for _, other := range r.Seats {
			other.Rematch = other == seat || (other.Rematch && e.Code == r.Rematch)
		}
		r.Rematch = e.Code
	case e.Type == paused && seat.Status == Playing && r.policy.Casual:
		r.pause(e.Reason)
	case e.Type == resumed && seat.Status == Playing: // Apply has ended the pause
	case e.Type == arrived:
		seat.Nodes, seat.Visited = seat.Nodes.with(e.Node, r.LastAt), true
	case e.Type == departed:
		seat.Nodes, seat.awaySince = seat.Nodes.without(e.Node), r.LastAt
	default:
		return errOutOfPlace
	}
	return nil
}

func (r *Room) create(e *Event) error {
	if e.Format < logFormat || e.Rules < rulesVersion || e.Setup == nil || e.Setup.Kind.Policy() == nil || !slices.Contains(rules.Variants(), e.Setup.Options.Variant) {
		return errOutOfPlace
	}
	r.Setup, r.Phase, r.CreatedAt, r.Awaited = *e.Setup, Waiting, e.At, slices.Clone(e.Setup.Invited)
	r.policy = r.Kind.Policy()
	for number, entrant := range r.Entrants {
		if err := r.seat(number, entrant, ""); err != nil {
			return err
		}
	}
	return nil
}

func (r *Room) seat(number int, entrant Entrant, node string) error {
	seat := &Seat{Entrant: entrant, Number: number, Status: Seated, awaySince: r.LastAt, variant: r.Options.Variant}
	scriptFits := seat.Script != nil && len(seat.Script.Moves) == len(seat.Script.Millis)
	if number < 0 || number >= min(r.Options.Seats, MaxSeats) || r.Seat(number) != nil || seat.Human() == scriptFits {
		return errOutOfPlace
	}
	seat.Ready = !seat.Human() || r.Quick
	if node != "" {
		seat.Nodes, seat.Visited = seat.Nodes.with(node, r.LastAt), true
	}
	r.Awaited = slices.DeleteFunc(r.Awaited, func(player string) bool { return player == seat.Player })
	r.Seats = append(r.Seats, seat)
	slices.SortFunc(r.Seats, func(a, b *Seat) int { return a.Number - b.Number })
	return nil
}

func (r *Room) unseat(seat *Seat) {
	r.Seats = slices.DeleteFunc(r.Seats, func(s *Seat) bool { return s == seat })
	if seat.Human() {
		r.former = append(r.former, seat.Player)
	}
	if r.Host != seat.Number {
		return
	}
	if heir := r.connectedHuman(); heir != nil {
		r.Host = heir.Number
	} else if heir := r.find((*Seat).Human); heir != nil {
		r.Host = heir.Number
	}
}

func (r *Room) connectedHuman() *Seat {
	return r.find(func(s *Seat) bool { return s.Human() && s.Connected() })
}

// advancePhase makes the changes of phase that have no event of their own.
func (r *Room) advancePhase() {
	switch {
	case r.Phase == Waiting && !r.any((*Seat).Human):
		r.Phase, r.OverAt = Cancelled, r.LastAt
	case r.Phase == Waiting && len(r.Seats) == r.Options.Seats && !r.any(func(s *Seat) bool { return !s.Ready }):
		r.beginCountdown()
	case r.Phase == Racing && !r.any(func(s *Seat) bool { return !s.Done() }):
		r.Phase, r.OverAt = Finished, r.LastAt
	}
}

func (r *Room) beginCountdown() {
	r.Phase, r.StartsAt = Countdown, r.LastAt+int64(r.Options.Countdown)*1000
	if r.Options.TimeLimit > 0 {
		r.EndsAt = r.StartsAt + int64(r.Options.TimeLimit)*1000
	}
	for _, seat := range r.Seats {
		seat.Ready = true
	}
}

func (r *Room) showCards() {
	r.Phase = Racing
	start := r.Start()
	for _, seat := range r.Seats {
		seat.Game = rules.NewGame(start, r.Options.Undo)
		seat.Climb = []Step{{Best: start.Home()}}
		if !seat.Done() {
			seat.Status = Playing
		}
		if seat.scriptIsOver() {
			seat.stop(Chose, 0)
		}
	}
}

func (r *Room) play(seat *Seat, m rules.Move, milli int64, change *Change) (err error) {
	if seat.LastAuto, err = seat.Game.Play(m); err != nil {
		return err
	}
	seat.Played.Moves = append(seat.Played.Moves, m)
	seat.Played.Millis = append(seat.Played.Millis, milli)
	if best := seat.Game.Best(); best > seat.Best() {
		r.climbs, change.Climbed = r.climbs+1, true
		seat.Climb, seat.reachedAs = append(seat.Climb, Step{milli, seat.N(), best}), r.climbs
	}
	switch {
	case seat.Game.Won():
		seat.Status, seat.EndedMilli = Won, milli
	case seat.N() == rules.MaxMoves:
		seat.stop(OutOfMoves, milli)
	case seat.scriptIsOver():
		seat.stop(Chose, milli)
	}
	change.moved |= 1 << seat.Number
	change.Room = change.Room || seat.Done()
	return nil
}

func (r *Room) end(why Reason, at int64) {
	if !r.Phase.Dealt() {
		r.Phase, r.OverAt, r.StartsAt, r.EndsAt = Cancelled, at, 0, 0
		return
	}
	for _, seat := range r.Seats {
		if !seat.Done() {
			seat.stop(why, at-r.StartsAt)
		}
	}
}

func (s *Seat) stop(why Reason, milli int64) {
	s.Status, s.Reason, s.EndedMilli = Stopped, why, max(milli, 0)
}
