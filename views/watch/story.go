// Package watch is what spectators see: others' boards, the chart, and the big screen.
package watch

import (
	"cmp"
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/views/shared"
)

// Featured are the seats that a chart or a replay is about, the leaders first: those
// picked, or all, or in a large room the leaders and the viewer's own.
func Featured(r *model.Room, picked []int) (seats []model.Seat) {
	const leaders = 6
	picks := slices.ContainsFunc(picked, func(number int) bool { return r.Seat(number) != nil })
	for i, seat := range r.ByStanding() {
		usual := len(r.Seats) <= shared.ManyPeople || i < leaders || r.IsOwn(seat)
		if len(seats) < shared.ManyPeople && (slices.Contains(picked, seat.Number) || (usual && !picks)) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// IsAmong reports whether a list has a seat.
func IsAmong(seat model.Seat, seats []model.Seat) bool {
	return slices.ContainsFunc(seats, func(s model.Seat) bool { return s.Number == seat.Number })
}

// leadNews says who leads and since when, or is "".
func leadNews(ctx context.Context, r *model.Room) string {
	if len(r.Leads) == 0 || len(r.Seats) == 1 {
		return ""
	}
	lead := r.Leads[len(r.Leads)-1]
	seat := *r.Seat(lead.Seat)
	return words.T(ctx, shared.If(r.IsOwn(seat), "watch.youLead", "watch.leads"), "name", shared.Labelled(ctx, seat.Person), "time", shared.TimeTaken(lead.Milli))
}

// NewsSoFar is the line for a page that has yet to see something happen.
func NewsSoFar(ctx context.Context, r *model.Room) string {
	return cmp.Or(leadNews(ctx, r), words.T(ctx, "watch.firstTo."+shared.Extent(r.Options), "count", r.Options.Goal))
}
