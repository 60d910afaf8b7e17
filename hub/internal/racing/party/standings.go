package party

import (
	"cmp"
	"slices"

	"github.com/canfield-race/canfield/hub/model"
)

// Result is a finished round, as stored.
type Result struct {
	Room      string `json:"room"`
	StartedAt int64  `json:"startedAt"`
	// Racers are in the order of their places.
	Racers []Racer `json:"racers"`
	// Out sat the round out, and HostAway is as in race.Group.
	Out      []string `json:"out,omitempty"`
	HostAway int64    `json:"hostAway,omitempty"`
	// Idle is set if nobody played a card home.
	Idle bool `json:"idle,omitempty"`
}

// Racer is a member's part in a round.
type Racer struct {
	Member
	Place int `json:"place"`
	// Cards is their best, and Given their head start.
	Cards  int          `json:"cards"`
	Given  int          `json:"given,omitempty"`
	Milli  int64        `json:"ms"`
	Won    bool         `json:"won,omitempty"`
	Reason model.Reason `json:"reason,omitempty"`
}

func resultOf(room *model.Room) Result {
	result := Result{Room: room.Code, StartedAt: room.StartsAt, Out: room.Out, HostAway: room.HostAway, Idle: !room.Climbed()}
	for _, seat := range room.Seats {
		racer := Racer{
			Member: Member{Player: seat.Player, Level: seat.Level}, Place: seat.Place, Cards: seat.Best, Given: seat.HeadStart.Cards,
			Milli: seat.EndedMilli, Won: seat.Status == model.Won, Reason: seat.Reason,
		}
		if racer.Bot() {
			racer.Name = seat.BotName
		}
		result.Racers = append(result.Racers, racer)
	}
	slices.SortStableFunc(result.Racers, func(a, b Racer) int { return a.Place - b.Place })
	return result
}

// Racer is a player's part, or nil.
func (r Result) Racer(player string) *Racer {
	if i := slices.IndexFunc(r.Racers, func(racer Racer) bool { return racer.Player == player }); i >= 0 {
		return &r.Racers[i]
	}
	return nil
}

// Points are 1 for racing, and 1 for each racer placed below.
func (r Result) Points(racer Racer) int {
	below := slices.IndexFunc(r.Racers, func(other Racer) bool { return other.Place > racer.Place })
	if below < 0 {
		return 1
	}
	return 1 + len(r.Racers) - below
}

// Standing is a player's part in a series.
type Standing struct {
	Member
	// Place is shared only until the first round is counted.
	Place, Points int
	// Firsts counts first places, shared ones too.
	Firsts int
	// earned has each round's points, the latest first.
	earned []int
}

// Standings has the members, and those who have left with points. Once a series is over, no
// place that has points changes, whoever comes or goes.
func (s *State) Standings() []Standing {
	if s.final == nil {
		return s.tally()
	}
	standings := slices.DeleteFunc(slices.Clone(s.final), func(standing Standing) bool { return standing.Points == 0 })
	for _, m := range s.Members {
		if i := slices.IndexFunc(standings, func(standing Standing) bool { return standing.Player == m.Player }); i >= 0 {
			standings[i].Member = m
		} else {
			standings = append(standings, Standing{Member: m, Place: len(standings) + 1})
		}
	}
	return standings
}

// Champion is who won the series, or nil if it is not over or nobody played a card home.
func (s *State) Champion() *Member {
	if len(s.final) == 0 || s.final[0].Points == 0 || !slices.ContainsFunc(s.Results, func(r Result) bool { return !r.Idle }) {
		return nil
	}
	return &s.final[0].Member
}

// tally goes by points, then first places, then the points of the latest round in which two
// differ, and last by who came to the party first.
func (s *State) tally() []Standing {
	var standings []Standing
	index := map[string]int{}
	add := func(m Member) {
		index[m.Player] = len(standings)
		standings = append(standings, Standing{Member: m, Place: 1, earned: make([]int, len(s.Results))})
	}
	for _, m := range s.Members {
		add(m)
	}
	for round, result := range s.Results {
		for _, racer := range result.Racers {
			if _, known := index[racer.Player]; !known && (racer.Bot() || s.IsRemoved(racer.Player)) {
				continue
			} else if !known {
				add(racer.Member)
			}
			standing, points := &standings[index[racer.Player]], result.Points(racer)
			standing.Points, standing.earned[len(s.Results)-1-round] = standing.Points+points, points
			if racer.Place == 1 {
				standing.Firsts++
			}
		}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int {
		return cmp.Or(b.Points-a.Points, b.Firsts-a.Firsts, slices.Compare(b.earned, a.earned))
	})
	for i := 0; i < len(standings) && len(s.Results) > 0; i++ {
		standings[i].Place = i + 1
	}
	return standings
}

// Winner is who came first alone, or nil.
func (r Result) Winner() *Racer {
	if len(r.Racers) == 0 || (len(r.Racers) > 1 && r.Racers[1].Place == 1) {
		return nil
	}
	return &r.Racers[0]
}
