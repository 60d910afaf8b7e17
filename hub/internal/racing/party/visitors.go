package party

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/model"
)

// Looking is not joining. A visitor may sit in a round and read the chat, and the round lets go
// of them once they are not connected. Their first deliberate act makes them a member.

// maxVisitors are kept. One more takes the place of the first.
const maxVisitors = race.MaxSeats

// Visitor is the visitor with this id, or nil.
func (s *State) Visitor(player string) *Member { return find(s.Visitors, player) }

// Has reports whether a player is a member or a visitor.
func (s *State) Has(player string) bool { return s.Member(player) != nil || s.Visitor(player) != nil }

// Visit makes a player a visitor. It forgets those who have had time to sit down, and have not.
func (p *Party) Visit(by Asker) (*Event, error) {
	if p.Has(by.Player) {
		return nil, nil
	}
	if err := p.Admits(by.Player); err != nil {
		return nil, err
	}
	couldSit := by.Round != nil && by.Round.Phase == model.Waiting && by.Round.FreeSeats() > 0
	staying := p.visitorsWho(func(v Member) bool {
		return !couldSit || by.Sees(v.Player) || by.Now < v.JoinedAt+race.Patience.Milliseconds()
	})
	return &Event{Type: visited, Player: by.Player, Visitors: staying}, nil
}

// Stay makes a visitor a member, and does nothing for anyone else.
func (p *Party) Stay(player string) (*Event, error) {
	if p.Visitor(player) == nil {
		return nil, nil
	}
	return p.Join(player)
}

// Sees reports whether a player is connected to a seat in the round.
func (by Asker) Sees(player string) bool {
	return by.Round != nil && by.Round.Any(func(s model.Seat) bool { return s.Player == player && s.Connected })
}

func (s *State) visitorsWho(match func(Member) bool) (players []string) {
	for _, v := range s.Visitors {
		if match(v) {
			players = append(players, v.Player)
		}
	}
	return players
}

func (p fold) keepVisitors(players []string) {
	p.Visitors = except(p.Visitors, func(v Member) bool { return !slices.Contains(players, v.Player) })
}
