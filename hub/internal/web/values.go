package web

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// The values that pages are rendered from are released, and what is stored and
// sent must be free to grow. So they are copied here, field by field.

func roomValue(view visibility.View) views.Room {
	m, role := view.Message(), view.Access.Role
	room := views.Room{
		Code: m.Code, Kind: m.Kind, Phase: m.Phase, Host: m.Host, You: m.You,
		Options: optionsValue(m.Options),
		Now:     m.Now, CreatedAt: view.CreatedAt, StartsAt: m.StartsAt, EndsAt: m.EndsAt,
		Commitment: m.Commitment, Seed: m.Seed, Verdict: m.Verdict, Difficulty: m.Difficulty, Day: m.Day,
		Quick: m.Quick, Rematch: m.Rematch, Watching: m.Watching, Barred: m.Barred, Seats: make([]views.Seat, len(m.Seats)),
		PausedAt: m.PausedAt, Closes: m.Closes, StartOpensAt: m.StartOpensAt, CallOpensAt: m.CallOpensAt, AwaitedUntil: view.AwaitedUntil,
		Previous: m.Previous, Leads: values(view.Leads, func(l race.Lead) views.Lead { return views.Lead{Milli: l.Milli, Seat: l.Seat} }),
		Rated: m.Rated, Unrated: string(view.Unrated()), TakenUp: view.TakenUp,
		Round: m.Round, Party: m.Party, HostName: view.Names(view.Hosting), Unseated: unseatedValues(view),
		Role: views.Role{Hosts: role.Hosts, Member: role.Member, Out: role.Out, Queued: role.Queued, MayQueue: role.MayQueue},
	}
	if view.Phase.Over() { // no clock runs, and the start only dates the game
		room.StartsAt = view.DealtAt
	}
	if view.Round != nil {
		room.Owner = view.Round.Host
	}
	for _, player := range view.Awaited {
		room.Awaited = append(room.Awaited, view.Names(player))
	}
	for i, s := range m.Seats {
		room.Seats[i] = views.Seat{
			Seat: s.Seat, Player: s.Player, Kind: s.Kind, Name: s.Name, Level: s.Level, Connected: s.Connected, Ready: s.Ready,
			Status: s.Status, Reason: s.Reason, N: s.N, Best: s.Best, Score: s.Score, Place: s.Place, Milli: s.Milli,
			Wins: s.Wins, Rematch: s.Rematch, Standing: view.Seats[i].Place, Board: view.Board(s.Seat),
			HeadStart: views.HeadStart{Cards: s.HeadStart.Cards, Hints: s.HeadStart.Hints}, HintsUsed: s.HintsUsed, Reserve: view.Seats[i].Reserve,
			PeakN: view.Seats[i].Peak.Moves, Bot: s.Bot, Scripted: s.Scripted, Rating: ratingValue(s.Rating),
		}
		if hold := view.Hold(s.Seat); hold != nil {
			room.Seats[i].Hold = &views.Hold{N: hold.N, Seat: hold.Seat, Milli: hold.Milli, Pile: hold.Pile}
		}
		if view.Round != nil { // a member keeps one colour all evening
			room.Seats[i].Colour = new(-1)
			if member := view.Round.Member(s.Player); member != nil {
				room.Seats[i].Colour = new(member.Colour)
			}
		}
		for _, step := range view.Seats[i].Climb {
			room.Seats[i].Climb = append(room.Seats[i].Climb, views.Point{Milli: step.Milli, Cards: step.Best})
		}
	}
	if role.Hosts && view.Phase == race.Waiting {
		room.Suggested = suggestedHeadStarts(view)
	}
	return room
}

func ratingValue(r *protocol.Rating) *views.Rating {
	if r == nil {
		return nil
	}
	return &views.Rating{Rating: r.Rating, Games: r.Games, Provisional: r.Provisional, Change: r.Change}
}

func suggestedHeadStarts(view visibility.View) map[string]int {
	seated := map[string]protocol.Rating{}
	for _, seat := range view.People() {
		if rating := view.Rating(seat.Player); rating != nil {
			seated[seat.Player] = *rating
		}
	}
	return ratings.SuggestHeadStarts(seated, view.Options.Target())
}

func optionsValue(o protocol.Options) views.Options {
	return views.Options{
		Variant: o.Variant, Seats: o.Seats, Seed: o.Seed, TimeLimit: o.TimeLimit, Countdown: o.Countdown,
		Undo: o.Undo, Watch: o.Watch, Listed: o.Listed, Difficulty: o.Difficulty, Goal: o.Goal, Closing: o.Closing,
	}
}

// unseatedValues are the people whom a waiting room knows, and who have no seat.
func unseatedValues(view visibility.View) (all []views.Unseated) {
	if view.Phase != race.Waiting {
		return nil
	}
	for _, player := range view.Named() {
		if view.SeatOf(player) != nil {
			continue
		}
		u := views.Unseated{
			Person: views.Person{Player: player, Name: view.Names(player), Kind: string(race.Human), Bot: race.IsBot(player), Colour: -1}, Hosts: view.Hosting == player,
			Awaited: slices.Contains(view.Awaited, player) || slices.Contains(view.Missing, player),
			Out:     slices.Contains(view.Out, player), Removed: slices.Contains(view.Removed, player),
		}
		if view.Round != nil {
			member := view.Round.Member(player)
			given := member.HeadStart.Within(view.Options)
			u.Colour, u.HeadStart = member.Colour, views.HeadStart{Cards: given.Cards, Hints: given.Hints}
		}
		all = append(all, u)
	}
	return all
}

func entryValue(e daily.Entry) views.Entry {
	return views.Entry{
		Place: e.Place, Player: e.Player, Name: e.Name, Best: e.Best, Won: e.Won, Milli: e.Milli, Moves: e.Moves, Score: e.Score, Room: e.Room,
		Scripted: e.Scripted, Bot: e.Bot,
	}
}

func gameValue(g history.Game) views.Game {
	return views.Game{
		Code: g.Code, Kind: g.Kind, Variant: g.Variant, Day: g.Day, At: g.At, Known: g.Known, Seats: g.Seats,
		Place: g.Place, First: g.First, Best: g.Best, Milli: g.Milli - g.AfterBest.Milli, Moves: g.Moves - g.AfterBest.Moves, Score: g.Score, Goal: g.Goal,
		Scripted: g.Scripted, TakenUp: g.TakenUp,
	}
}

func totalsValue(t history.Totals) views.Totals {
	return views.Totals{
		Variant: t.Variant, Goal: t.Goal, Games: t.Games, Wins: t.Wins, Firsts: t.Firsts, Streak: t.Streak, LongestStreak: t.LongestStreak, BestMilli: t.BestMilli,
	}
}

func trendValue(length history.Length) views.Trend {
	trend := views.Trend{Variant: length.Variant, Goal: length.Goal}
	for _, period := range length.Trend {
		if trend.Each == 0 {
			trend.Each, period.To = period.Games, period.From
		}
		trend.Cards = append(trend.Cards, views.Mark{At: period.To, Value: int64((period.Cards + period.Games/2) / period.Games)})
		if period.Wins > 0 {
			trend.WinMilli = append(trend.WinMilli, views.Mark{At: period.To, Value: period.WinMilli / int64(period.Wins)})
		}
	}
	return trend
}

func values[From, To any](all []From, value func(From) To) []To {
	copied := make([]To, len(all))
	for i, one := range all {
		copied[i] = value(one)
	}
	return copied
}
