package race

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
)

// Change is what viewers must be told of an event.
type Change struct {
	// Counted is set if a move changed the number of cards at home or in a reserve.
	Counted         bool
	moved, released uint64 // a bit for each seat number
	revealed        bool   // some seat turned up a new card
	// Climbed is set if some seat's best rose, which can change the standings.
	Climbed bool
	// Room is set if anything but a board changed.
	Room bool
}

// Every seat number has a bit in Change.
const _ = uint64(1) << (MaxSeats - 1)

// Moved reports whether a seat's board changed.
func (c Change) Moved(seat *Seat) bool { return c.moved&(1<<seat.Number) != 0 }

// Released reports whether a seat's Hold has moved on, has ended, or has another cause.
func (c Change) Released(seat *Seat) bool { return c.released&(1<<seat.Number) != 0 }

// Apply folds in the log's next event. After an error the room is unusable.
func (r *Room) Apply(e *Event) (Change, error) {
	change := Change{Room: e.Type != moved && e.Type != scripted}
	if r.Exists() == (e.Type == created) {
		return change, fmt.Errorf("a %q event cannot come here", e.Type)
	}
	if e.Format > newestFormat || e.Rules > rulesVersion {
		return change, refusal.ForPrograms(refusal.Unavailable, "the room has format %d and rules %d: it needs a newer canfield", e.Format, max(e.Rules, rulesVersion))
	}
	r.LastAt, r.Format = max(r.LastAt, e.At), max(r.Format, e.Format, e.Type.format())
	if r.PausedAt != 0 && e.Type.endsPause() {
		r.resume()
		change.Room = true
	}
	if err := r.apply(e, &change); err != nil {
		return change, fmt.Errorf("%q event while %s: %w", e.Type, r.Phase, err)
	}
	if r.Round != nil && change.Room {
		r.findHost()
	}
	if r.Phase == Racing && (change.Room || change.revealed) {
		r.release(&change)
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
		if bot := r.spareBot(); bot != nil && bot.Number == e.Seat {
			r.unseat(bot)
		}
		return r.seat(e.Seat, *e.Entrant, e.Node)
	case e.Type == launched && r.Phase == Waiting:
		r.launch(r.Host)
	case e.Type == configured && r.Phase == Waiting && e.Terms != nil:
		return r.configure(*e.Terms)
	case e.Type == planned && r.Round != nil && e.Round != nil:
		r.plan(e.Round)
	case e.Type == satOut && r.Round != nil && r.Phase == Waiting:
		if r.Out = with(r.Out, e.Player, len(r.Round.Members)+len(r.Out)); r.SeatOf(e.Player) != nil {
			r.unseat(r.SeatOf(e.Player))
		}
	case e.Type == restored:
		r.Removed = without(r.Removed, e.Player)
	case e.Type == queued:
		r.Queued = with(r.Queued, e.Player, MaxSeats)
	case e.Type == widened && r.Phase == Waiting:
		r.Options.Seats, r.Awaited = r.Options.Seats+1, with(r.Awaited, e.Player, MaxSeats)
	case e.Type == offered && r.Phase == Finished:
		r.offer(e.Code, nil)
	case e.Type == called && r.Phase == Racing:
		r.closeIn(r.LastAt, calledClosing)
	case e.Type == rewound && !r.Phase.Over():
		r.rewind(e.At)
	case e.Type == opened:
		r.Awaited = nil
	case e.Type == started && r.Phase == Countdown:
		return r.showCards()
	case e.Type == scripted && r.Phase == Racing:
		return r.playScripts(e.At, change)
	case e.Type == skipped && r.Phase == Racing:
		return r.skipScripts(change)
	case e.Type == ended && !r.Phase.Over() && r.Closes: // scripts may have been played past it
		r.end(e.Reason, min(r.LastAt, r.EndsAt))
	case e.Type == ended && !r.Phase.Over():
		r.end(e.Reason, r.LastAt)
	default:
		return r.applyToSeat(e, change)
	}
	return nil
}

func (r *Room) applyToSeat(e *Event, change *Change) error {
	seat := r.Seat(e.Seat)
	if e.Seat == noSeat && (e.Type == arrived || e.Type == departed) {
		seat = r.chair
	}
	switch {
	case seat == nil:
		return errOutOfPlace
	case e.Type == moved && seat.Status == Playing:
		return r.play(seat, e.Move, r.LastAt-r.StartsAt, change)
	case (e.Type == readied || e.Type == unreadied) && r.Phase == Waiting:
		if e.Type == readied && !seat.lapsed {
			seat.readyAt = r.LastAt
		}
		seat.Ready, seat.lapsed = e.Type == readied, e.Reason == Away
	case e.Type == left && r.Phase == Waiting:
		r.unseat(seat)
	case e.Type == removed && r.Phase == Waiting:
		if r.unseat(seat); seat.Human() {
			r.Removed = with(r.Removed, seat.Player, maxRemoved)
		}
	case e.Type == hosted:
		r.Host, r.standIn = seat.Number, seat.Player
	case e.Type == stopped && r.Phase != Waiting && !seat.Done():
		seat.stop(e.Reason, r.LastAt-r.StartsAt)
	case e.Type == rematched && r.Phase == Finished:
		r.offer(e.Code, seat)
	case e.Type == declined:
		seat.Rematch = false
	case e.Type == overruled && r.Phase == Waiting:
		r.launch(seat.Number)
	case e.Type == helped && r.Phase == Waiting && e.HeadStart != nil:
		seat.HeadStart = *e.HeadStart
	case e.Type == hinted && seat.Status == Playing:
		seat.HintsUsed, seat.hintedAt = seat.HintsUsed+1, seat.N()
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
	if e.Format < firstFormat || e.Rules < rulesVersion || e.Setup == nil || e.Setup.Kind.Policy() == nil || !e.Setup.Options.playable() {
		return errOutOfPlace
	}
	r.Setup, r.Phase, r.CreatedAt, r.Awaited = *e.Setup, Waiting, e.At, slices.Clone(e.Setup.Invited)
	if r.policy = r.Kind.Policy(); r.Round != nil {
		r.plan(r.Round)
		for _, m := range r.Round.Members {
			if m.Out {
				r.Out = append(r.Out, m.Player)
			}
		}
	}
	for number, entrant := range r.Entrants {
		if err := r.seat(number, entrant, ""); err != nil {
			return err
		}
	}
	return nil
}

func (o Options) playable() bool { return slices.Contains(rules.Variants(), o.Variant) && o.Seats > 0 }

func (r *Room) seat(number int, entrant Entrant, node string) error {
	seat := &Seat{Entrant: entrant, Number: number, Status: Seated, awaySince: r.LastAt, readyAt: r.LastAt, order: len(r.Seats) + len(r.former)}
	scriptFits := seat.Script != nil && len(seat.Script.Moves) == len(seat.Script.Millis)
	if number < 0 || number >= min(r.Options.Seats, MaxSeats) || r.Seat(number) != nil || seat.Human() == scriptFits {
		return errOutOfPlace
	}
	seat.Ready = !seat.Human() || r.Quick
	if node != "" {
		seat.Nodes, seat.Visited = seat.Nodes.with(node, r.LastAt), true
	}
	r.Awaited = slices.DeleteFunc(r.Awaited, func(player string) bool { return player == seat.Player })
	r.Queued, r.Out = without(r.Queued, seat.Player), without(r.Out, seat.Player)
	if r.Round != nil && r.Round.Member(seat.Player) != nil {
		seat.HeadStart = r.Round.Member(seat.Player).HeadStart
	}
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
	case r.Phase == Waiting && r.Round == nil && !r.any((*Seat).Human):
		r.Phase, r.OverAt = Cancelled, r.LastAt
	case r.Phase == Waiting && (len(r.Seats) == r.Options.Seats || r.complete()) && r.any((*Seat).Human) && !r.any(func(s *Seat) bool { return !s.Ready }):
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
		seat.Ready, seat.lapsed = true, false
	}
}

func (r *Room) showCards() error {
	r.Phase = Racing
	start := r.Start()
	for _, seat := range r.Seats {
		seat.Game, seat.variant, seat.HeadStart = rules.NewGame(start, r.Options.Undo), r.Options.Variant, seat.HeadStart.Within(r.Options)
		seat.Climb = []Step{{Best: start.Home()}}
		if !seat.Done() {
			seat.Status = Playing
			r.judge(seat, 0)
		}
		for i := 0; i < len(r.Opening) && !seat.Done(); i++ {
			if err := r.play(seat, r.Opening[i], 0, new(Change)); err != nil {
				return err
			}
		}
	}
	r.findFirstLead()
	return nil
}

// judge ends a seat's game, if its last move or the deal has.
func (r *Room) judge(seat *Seat, milli int64) {
	switch goal := r.Options.Target(); {
	case seat.credit(goal) == goal:
		if seat.Status, seat.EndedMilli = Won, milli; r.Options.Closing > 0 {
			r.closeIn(r.StartsAt+milli, time.Duration(r.Options.Closing)*time.Second)
		}
	case seat.N() == rules.MaxMoves:
		seat.stop(OutOfMoves, milli)
	case seat.scriptIsOver():
		seat.stop(Chose, milli)
	}
}

func (r *Room) play(seat *Seat, m rules.Move, milli int64, change *Change) (err error) {
	before, wasUnseen := seat.Moment(), seat.unseen()
	if seat.Last.Auto, err = seat.Game.Play(m); err != nil {
		return err
	}
	seat.Last.Foundation, _ = before.Position.Foundation(m)
	if left := seat.unseen(); left != wasUnseen {
		seat.reveals, change.revealed = append(seat.reveals, reveal{before, left}), true
	}
	after := seat.Game.Position()
	change.Counted = change.Counted || after.Home() != before.Position.Home() || after.Reserve() != before.Position.Reserve()
	seat.Played.Moves = append(seat.Played.Moves, m)
	seat.Played.Millis = append(seat.Played.Millis, milli)
	if best := seat.Game.Best(); best > seat.Best() {
		r.climbs, change.Climbed = r.climbs+1, true
		seat.Climb, seat.reachedAs = append(seat.Climb, Step{milli, seat.N(), best}), r.climbs
		if r.contestLead(seat, milli); r.policy.SharedDeal {
			seat.beforeClimbs = append(seat.beforeClimbs, before)
		}
	}
	r.judge(seat, milli)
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
	s.absent = s.Human() && s.N() == 0 && (s.Status == Seated || (why != Chose && !s.Connected()))
	s.Status, s.Reason, s.EndedMilli = Stopped, why, max(milli, 0)
}
