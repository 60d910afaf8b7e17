package views

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/canfield-race/canfield/rules"
)

// whoSees says who can see what while the race runs.
func (r Room) whoSees() string {
	return "Racers see only each other’s counts. " + map[string]string{
		"open":     "Spectators see every card, live.",
		"fair":     "Spectators see a card once every racer has.",
		"progress": "So do spectators, until the end.",
	}[r.Options.Watch]
}

func (r Room) seat(number int) *Seat { return r.find(func(s Seat) bool { return s.Seat == number }) }

// withBoards are the seats whose cards the viewer may see, the leaders first.
func (r Room) withBoards() []Seat {
	return slices.DeleteFunc(r.byStanding(), func(s Seat) bool { return s.Board == nil })
}

// firstBoards are those that any screen has room for. A script chooses from there on.
func (r Room) firstBoards() []Seat {
	seats := r.withBoards()
	return seats[:min(len(seats), 2)]
}

// blankSeat is nobody's, with no cards on the deal's board.
func (r Room) blankSeat() Seat {
	b := r.withBoards()[0].Board
	return Seat{Seat: -1, Kind: "human", Board: &rules.Board{Base: b.Base, Foundations: make([]string, len(b.Foundations)), Columns: make([]string, len(b.Columns))}}
}

// featured are the seats that a chart or a replay is about, the leaders first: those
// picked, or all, or in a large room the leaders and the viewer's own.
func (r Room) featured() (seats []Seat) {
	const leaders = 6
	picks := slices.ContainsFunc(r.Picked, func(number int) bool { return r.seat(number) != nil })
	for i, seat := range r.byStanding() {
		usual := len(r.Seats) <= manyPeople || i < leaders || r.isOwn(seat)
		if len(seats) < manyPeople && (slices.Contains(r.Picked, seat.Seat) || (usual && !picks)) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func isAmong(seat Seat, seats []Seat) bool {
	return slices.ContainsFunc(seats, func(s Seat) bool { return s.Seat == seat.Seat })
}

// leadNews says who leads and since when, or is "".
func (r Room) leadNews() string {
	if len(r.Leads) == 0 || len(r.Seats) == 1 {
		return ""
	}
	lead := r.Leads[len(r.Leads)-1]
	seat := *r.seat(lead.Seat)
	who := seat.labelled()
	if r.isOwn(seat) {
		who = "You"
	}
	return fmt.Sprintf("%s took the lead at %s", who, timeTaken(lead.Milli))
}

// newsSoFar is the line for a page that has yet to see something happen.
func (r Room) newsSoFar() string {
	return cmp.Or(r.leadNews(), "First to "+r.Options.cardsToWin()+" home wins")
}

// mayHold reports whether a spectator's boards can be behind.
func (r Room) mayHold() bool {
	return r.Options.Watch == "fair" && r.Phase == "racing" && len(r.Seats) > 1
}

// moment is a turn in a race's story.
type moment struct {
	milli      int64
	seat       Seat
	kind, text string
}

// moments are the lead changes and the finishes, in order.
func (r Room) moments() (all []moment) {
	for _, lead := range r.Leads {
		if seat := *r.seat(lead.Seat); len(r.Seats) > 1 {
			all = append(all, moment{lead.Milli, seat, "lead", seat.labelled() + " takes the lead"})
		}
	}
	for _, seat := range r.byStanding() {
		if seat.Status == "won" && len(r.Seats) > 1 {
			all = append(all, moment{seat.Milli, seat, "finish", seat.labelled() + " finishes " + ordinal(seat.Place)})
		}
	}
	slices.SortStableFunc(all, func(a, b moment) int { return cmp.Compare(a.milli, b.milli) })
	return all
}

// rematchIsOn reports whether anyone is in the next room.
func (r Room) rematchIsOn() bool { return r.find(func(s Seat) bool { return s.Rematch }) != nil }
