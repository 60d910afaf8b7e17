package room

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/views/shared"
)

// holdingUp names those whom a waiting room waits for, the viewer aside.
func (v View) holdingUp(ctx context.Context) []string {
	names := v.names(ctx, func(s model.Seat) bool { return !s.Ready && !v.IsOwn(s) })
	for _, p := range v.unseated(v.Awaited) {
		names = append(names, shared.Labelled(ctx, p))
	}
	return names
}

// learners names the others who are in the lesson.
func (v View) learners(ctx context.Context) []string {
	return v.names(ctx, func(s model.Seat) bool { return s.Learning && !s.Ready && !v.IsOwn(s) })
}

func (v View) isHeldUp() bool {
	return len(v.Awaited) > 0 || v.Any(func(s model.Seat) bool { return !s.Ready && !v.IsOwn(s) })
}

// unseated are the people who have no seat, and are on a list.
func (v View) unseated(list []string) []model.Person {
	return slices.DeleteFunc(slices.Clone(v.Unseated), func(p model.Person) bool { return !slices.Contains(list, p.Player) })
}

// waitingFor says why the countdown has not begun, to someone who has done their part.
func (v View) waitingFor(ctx context.Context) string {
	switch learners := v.learners(ctx); {
	case len(learners) > 0:
		return words.T(ctx, "waiting.for.learners", "names", words.List(ctx, learners, namesInASentence), "count", len(learners))
	case v.isHeldUp():
		return words.T(ctx, "waiting.for.people", "names", words.List(ctx, v.holdingUp(ctx), namesInASentence))
	case v.leftAlone():
		return words.T(ctx, "waiting.for.nobody")
	case (v.You != nil && len(v.Seats) == 1) || (v.Hosts && len(v.Seats) == 0):
		return words.T(ctx, "waiting.for.friends")
	case v.Hosts:
		return words.T(ctx, "waiting.for.you")
	}
	return words.T(ctx, "waiting.for.host", "host", words.Isolate(v.HostName))
}

// hostMayStart reports whether the host has someone to start with, or has waited for someone.
func (v View) hostMayStart() bool {
	if own := v.Own(); own != nil && own.Ready {
		return len(v.Seats) > 1 || v.isHeldUp() || v.leftAlone()
	}
	return v.Any(func(s model.Seat) bool { return s.Ready && s.Kind == model.Human })
}

// leftAlone reports whether the viewer is the last of a party, and not the first.
func (v View) leftAlone() bool {
	return v.You != nil && len(v.Seats) == 1 && v.ForMembers && (v.Round > 1 || v.Owner != v.Own().Player)
}

func (v View) startLabel(ctx context.Context) string {
	return words.T(ctx, shared.If(v.isHeldUp(), "waiting.startWithout", "waiting.start"))
}

func (v View) searches() bool { return v.PairsStrangers && v.You != nil }

// invites reports whether the room has an invite of its own to show.
func (v View) invites() bool { return v.Hosted && !v.ForMembers && v.FreeSeats() > 0 }

// managed reports whether the viewer has the host's tools.
func (v View) managed() bool { return v.Hosts && v.Hosted && !v.Watch }

// lineUp has the seats, and then people without one as seat -1. It keeps a party's members in one
// order whether or not they sit, so that no row moves under a finger.
func (v View) lineUp() []model.Seat {
	rows := slices.Clone(v.Seats)
	for _, p := range v.Unseated {
		if !slices.Contains(v.Removed, p.Player) {
			rows = append(rows, model.Seat{Number: -1, Person: p})
		}
	}
	if v.ForMembers {
		slices.SortStableFunc(rows, func(a, b model.Seat) int { return a.Colour - b.Colour })
	}
	return rows
}
