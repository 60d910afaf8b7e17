package visibility

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// Names gives a player's name by their id.
type Names func(player string) string

// Named are the players whose names the room shows, those who came first before the others.
func (s *Snapshot) Named() (players []string) {
	if s.Round != nil {
		for _, m := range s.Round.Members {
			if m.Level == "" {
				players = append(players, m.Player)
			}
		}
	}
	for _, seat := range slices.SortedFunc(slices.Values(s.Seats), func(a, b race.SeatSummary) int { return a.Order - b.Order }) {
		if seat.Level == "" {
			players = append(players, seat.Player)
		}
	}
	return slices.Concat(players, s.Awaited, s.Queued, s.Removed)
}

// ToldApart has the names of some players, with a number after each that looks like an earlier one's.
func (names Names) ToldApart(players []string) Names {
	var distinct plaintext.Distinct
	shown := make(map[string]string, len(players))
	for _, player := range players {
		if shown[player] == "" {
			shown[player] = distinct.Add(names(player))
		}
	}
	return func(player string) string { return shown[player] }
}

// Of is how a seat is shown. Its kind, shown beside it, labels a bot or a ghost.
func (names Names) Of(seat race.SeatSummary) string {
	if seat.Level != "" {
		return race.BotName(seat.Level, seat.Name)
	}
	return names(seat.Player)
}
