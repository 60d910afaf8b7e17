package views

import (
	"fmt"
	"slices"
)

// mostRows is how many people a big screen has room for.
const mostRows = 51

func (s BigScreen) title() string {
	if s.Party != nil {
		return s.Party.Name
	}
	return s.Room.title()
}

func (s BigScreen) roomCode() string {
	if s.Room == nil {
		return ""
	}
	return s.Room.Code
}

// view is what a screen that has just come on shows.
func (s BigScreen) view() string {
	switch {
	case s.Party != nil && s.Party.Crowned:
		return "champion"
	case s.Room == nil:
		return "waiting"
	case s.Room.Phase == "finished":
		return "podium"
	}
	return s.Room.Phase
}

// rowsClass names the grid in which so many rows are largest.
func rowsClass(rows int) string {
	sizes := []int{4, 8, 12, 16, 24, 36, mostRows}
	i, _ := slices.BinarySearch(sizes, min(rows, mostRows))
	return fmt.Sprint("up-to-", sizes[i])
}

// guest is someone whom a waiting room has, or expects.
type guest struct {
	Person
	state string
}

func (g guest) words() string {
	return map[string]string{"ready": "ready", "here": "not ready", "away": "not here", "out": "sitting out"}[g.state]
}

func (r Room) expected() (guests []guest) {
	for _, seat := range r.Seats {
		state := map[bool]string{true: "ready", false: "here"}[seat.Ready]
		if !seat.Connected {
			state = "away"
		}
		guests = append(guests, guest{seat.person(), state})
	}
	for _, u := range r.Unseated {
		if u.Awaited || u.Out {
			guests = append(guests, guest{u.Person, map[bool]string{true: "out", false: "away"}[u.Out]})
		}
	}
	guests = guests[:min(len(guests), mostRows)]
	if r.Round != 0 { // no row moves as people sit down
		slices.SortStableFunc(guests, func(a, b guest) int { return a.Colour - b.Colour })
	}
	return guests
}

func (r Room) readyCount() string {
	in := map[string]int{}
	for _, g := range r.expected() {
		in[g.state]++
	}
	if all := in["ready"] + in["here"] + in["away"]; all > 0 {
		return fmt.Sprintf("%d of %d ready", in["ready"], all)
	}
	return "Waiting for players"
}

// finisher is a racer's part in a result.
type finisher struct {
	Person
	place int
	feat  string
}

func featOf(won bool, milli int64, cards int) string {
	if won {
		return timeTaken(milli)
	}
	return count(cards, "card")
}

func (r Room) finishers() (all []finisher) {
	for _, seat := range r.byStanding() {
		all = append(all, finisher{seat.person(), seat.Place, featOf(seat.Status == "won", seat.Milli, seat.credit())})
	}
	return all
}

func (p Party) lastRound() (all []finisher) {
	for _, s := range p.Standings {
		if last := s.Last; last.Place != 0 {
			all = append(all, finisher{s.Person, last.Place, featOf(last.Won, last.Milli, last.Cards+last.HeadStart)})
		}
	}
	slices.SortStableFunc(all, func(a, b finisher) int { return a.place - b.place })
	return all
}

func (p Party) runnersUp() []Standing {
	return slices.DeleteFunc(slices.Clone(p.Standings[1:min(len(p.Standings), 4)]), func(s Standing) bool { return s.Points == 0 })
}
