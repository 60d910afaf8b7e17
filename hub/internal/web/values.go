package web

import (
	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// The values that pages are rendered from are released, and what is stored and
// sent must be free to grow. So they are copied here, field by field.

func roomValue(view visibility.View) views.Room {
	m := view.Message()
	o := m.Options
	room := views.Room{
		Code: m.Code, Kind: m.Kind, Phase: m.Phase, Host: m.Host, You: m.You,
		Options: views.Options{
			Variant: o.Variant, Seats: o.Seats, Seed: o.Seed, TimeLimit: o.TimeLimit, Countdown: o.Countdown,
			Undo: o.Undo, Watch: o.Watch, Listed: o.Listed, Difficulty: o.Difficulty,
		},
		Now: m.Now, CreatedAt: view.CreatedAt, StartsAt: m.StartsAt, EndsAt: m.EndsAt,
		Commitment: m.Commitment, Seed: m.Seed, Verdict: m.Verdict, Difficulty: m.Difficulty, Day: m.Day,
		Quick: m.Quick, Rematch: m.Rematch, Watching: m.Watching, Barred: m.Barred, Seats: make([]views.Seat, len(m.Seats)),
		PausedAt: m.PausedAt,
	}
	if view.Phase.Over() { // no clock runs, and the start only dates the game
		room.StartsAt = view.DealtAt
	}
	for _, player := range view.Awaited {
		room.Awaited = append(room.Awaited, view.Names(player))
	}
	for i, s := range m.Seats {
		room.Seats[i] = views.Seat{
			Seat: s.Seat, Player: s.Player, Kind: s.Kind, Name: s.Name, Level: s.Level, Connected: s.Connected, Ready: s.Ready,
			Status: s.Status, Reason: s.Reason, N: s.N, Best: s.Best, Score: s.Score, Place: s.Place, Milli: s.Milli,
			Wins: s.Wins, Rematch: s.Rematch, Standing: view.Seats[i].Place, Board: view.Board(s.Seat),
		}
		for _, step := range view.Seats[i].Climb {
			room.Seats[i].Climb = append(room.Seats[i].Climb, views.Point{Milli: step.Milli, Cards: step.Best})
		}
	}
	return room
}

func entryValue(e daily.Entry) views.Entry {
	return views.Entry{Place: e.Place, Player: e.Player, Name: e.Name, Best: e.Best, Won: e.Won, Milli: e.Milli, Moves: e.Moves, Score: e.Score, Room: e.Room}
}

func gameValue(g history.Game) views.Game {
	return views.Game{
		Code: g.Code, Kind: g.Kind, Variant: g.Variant, Day: g.Day, At: g.At, Known: g.Known, Seats: g.Seats,
		Place: g.Place, First: g.First, Best: g.Best, Milli: g.Milli, Moves: g.Moves, Score: g.Score,
	}
}

func totalsValue(t history.Totals) views.Totals {
	return views.Totals{
		Variant: t.Variant, Games: t.Games, Wins: t.Wins, Firsts: t.Firsts, Streak: t.Streak, LongestStreak: t.LongestStreak, BestMilli: t.BestMilli,
	}
}

func values[From, To any](all []From, value func(From) To) []To {
	copied := make([]To, len(all))
	for i, one := range all {
		copied[i] = value(one)
	}
	return copied
}
