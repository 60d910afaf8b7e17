package race

import (
	"cmp"
	"slices"

	"github.com/canfield-race/canfield/hub/model"
)

// Standing is how a seat stands among its rivals.
type Standing struct {
	Number int // the seat's
	// Place is the one that the seat would get if the race ended now.
	Place int
	// First is set for the one who came first alone in a finished race.
	First bool
	// Wins counts this race and those that it is a rematch of.
	Wins int
}

// Standings has a Standing for each of Seats. Places go by best and head start, up to
// the goal, then by who reached that first. Seats that never rose above the deal share a place.
func (r *Room) Standings() []Standing {
	goal := r.Options.Goal
	compare := func(i, j int) int {
		a, b := r.Seats[i], r.Seats[j]
		return cmp.Or(b.credit(goal)-a.credit(goal), a.reachedAs-b.reachedAs)
	}
	order := make([]int, len(r.Seats))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, compare)

	standings := make([]Standing, len(r.Seats))
	for ahead, i := range order {
		standing := Standing{Number: r.Seats[i].Number, Place: ahead + 1, Wins: r.Group.memberOrNew(r.Seats[i].Player).Wins}
		if ahead > 0 && compare(order[ahead-1], i) == 0 {
			standing.Place = standings[order[ahead-1]].Place
		}
		if ahead == 0 && r.Phase == model.Finished && len(order) > 1 && compare(i, order[1]) < 0 {
			standing.First, standing.Wins = true, standing.Wins+1
		}
		standings[i] = standing
	}
	return standings
}

// findFirstLead gives the lead to a head start that no other matches.
func (r *fold) findFirstLead() {
	for _, seat := range r.Seats {
		if credit := seat.credit(r.Options.Goal); credit > r.record {
			r.record, r.leads = credit, []model.Lead{{Seat: seat.Number}}
		} else if credit == r.record {
			r.leads = nil
		}
	}
}

func (r *fold) contestLead(seat *Seat, milli int64) {
	credit := seat.credit(r.Options.Goal)
	if credit > r.record && (len(r.leads) == 0 || r.leads[len(r.leads)-1].Seat != seat.Number) {
		r.leads = append(r.leads, model.Lead{Milli: milli, Seat: seat.Number})
	}
	r.record = max(r.record, credit)
}
