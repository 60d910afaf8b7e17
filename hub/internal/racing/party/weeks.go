package party

// Week is who got the most points in the dailies of the week from a Monday, as YYYY-MM-DD.
type Week struct {
	Monday string `json:"monday"`
	Player string `json:"player"`
	Points int    `json:"points"`
}

// CountWeeks records the winners of the weeks after one Monday's, up to another's. It does
// nothing if someone else has counted meanwhile.
func (p *Party) CountWeeks(after, through string, won []Week) (*Event, error) {
	if p.WeeksThrough != after {
		return nil, nil
	}
	return &Event{Type: weeksCounted, Through: through, Weeks: won}, nil
}

// People are the ids of the members who play for themselves, and had joined by a time.
func (s *State) People(by int64) (players []string) {
	for _, m := range s.Members {
		if !m.Bot() && m.JoinedAt <= by {
			players = append(players, m.Player)
		}
	}
	return players
}
