package ratings

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

const (
	// keptRivals is twice a full room's, so that one large party leaves room for old friends.
	keptRivals = 100
	keptPoints = 24
)

func rivalryKey(player string) string { return "rivalry/" + player }

// Rivalry is what only a player's own page shows, as stored.
type Rivalry struct {
	// Rivals has those met most often first.
	Rivals []Rival `json:"rivals"`
	// Trends has each rating from its first race to its last, at a few times.
	Trends map[rules.Variant][]Point `json:"trends"`
	// Counted has the codes of the last races, and Earlier counts those that it has dropped.
	Counted []string `json:"counted"`
	Earlier int      `json:"earlier,omitempty"`
}

// Players are the ids of the Rivals.
func (r Rivalry) Players() (ids []string) {
	for _, rival := range r.Rivals {
		ids = append(ids, rival.Player)
	}
	return ids
}

func (r *Rivalry) has(code string) bool { return r != nil && slices.Contains(r.Counted, code) }

func (r *Rivalry) races() int {
	if r == nil {
		return 0
	}
	return r.Earlier + len(r.Counted)
}

// Rival counts the races in which the player came ahead of someone, behind them, and level.
type Rival struct {
	Player string `json:"player"`
	// Name is never stored. It is set only for a download.
	Name   string `json:"name,omitempty"`
	Ahead  int    `json:"ahead,omitempty"`
	Behind int    `json:"behind,omitempty"`
	Level  int    `json:"level,omitempty"`
	At     int64  `json:"at"`
	// Last is the code of their last race until that is final, and Lead by how many places the player was ahead in it.
	Last string `json:"last,omitempty"`
	Lead int    `json:"lead,omitempty"`
}

func (r *Rival) count(lead, races int) {
	switch {
	case lead > 0:
		r.Ahead += races
	case lead < 0:
		r.Behind += races
	default:
		r.Level += races
	}
}

func (r Rival) races() int { return r.Ahead + r.Behind + r.Level }

// Point is a rating at a time.
type Point struct {
	At     int64 `json:"at"`
	Rating int   `json:"rating"`
}

// Rivalry reads a player's.
func (r *Ratings) Rivalry(ctx context.Context, player string) (Rivalry, error) {
	found, err := store.GetOne[Rivalry](ctx, r.store, rivalryKey(player))
	return *cmp.Or(found, &Rivalry{}), err
}

func (r *Rivalry) with(room *model.Room, player string, places map[string]int, change *Change) *Rivalry {
	if r == nil {
		r = &Rivalry{Trends: map[rules.Variant][]Point{}}
	}
	r.Counted, r.Earlier = last(append(r.Counted, room.Code), remembered), r.Earlier+max(len(r.Counted)+1-remembered, 0)
	for _, rival := range slices.Sorted(maps.Keys(places)) {
		if rival != player {
			r.meet(rival, room, places[rival]-places[player])
		}
	}
	r.forget(room.OverAt)
	if change != nil {
		r.Trends[room.Options.Variant] = extended(r.Trends[room.Options.Variant], Point{room.OverAt, change.Rating})
	}
	return r
}

func (r *Rivalry) settle(code string) {
	for i := range r.Rivals {
		if r.Rivals[i].Last == code {
			r.Rivals[i].Last, r.Rivals[i].Lead = "", 0
		}
	}
}

// correct follows a race that it has counted, if that has since ended otherwise.
func (r *Rivalry) correct(room *model.Room, player string, places map[string]int, change *Change) {
	for i := range r.Rivals {
		if rival := &r.Rivals[i]; rival.Last == room.Code {
			rival.count(rival.Lead, -1)
			rival.Lead = places[rival.Player] - places[player]
			if places[rival.Player] == 0 || places[player] == 0 {
				rival.Last, rival.Lead = "", 0
			} else {
				rival.count(rival.Lead, +1)
			}
		}
	}
	r.Rivals = slices.DeleteFunc(r.Rivals, func(rival Rival) bool { return rival.races() == 0 })
	if trend := r.Trends[room.Options.Variant]; change != nil && len(trend) > 0 && r.Counted[len(r.Counted)-1] == room.Code {
		trend[len(trend)-1].Rating = change.Rating
	}
}

func (r *Rivalry) meet(player string, room *model.Room, lead int) {
	i := slices.IndexFunc(r.Rivals, func(rival Rival) bool { return rival.Player == player })
	if i < 0 {
		i, r.Rivals = len(r.Rivals), append(r.Rivals, Rival{Player: player})
	}
	r.Rivals[i].At, r.Rivals[i].Last, r.Rivals[i].Lead = room.OverAt, room.Code, lead
	r.Rivals[i].count(lead, +1)
}

// forget drops those met least, but nobody of the race that has just ended.
func (r *Rivalry) forget(now int64) {
	slices.SortStableFunc(r.Rivals, func(a, b Rival) int { return cmp.Or(b.races()-a.races(), cmp.Compare(b.At, a.At)) })
	for i := len(r.Rivals) - 1; i >= 0 && len(r.Rivals) > keptRivals; i-- {
		if r.Rivals[i].At != now {
			r.Rivals = slices.Delete(r.Rivals, i, i+1)
		}
	}
	r.Rivals = r.Rivals[:min(len(r.Rivals), keptRivals)]
}

// extended makes room by dropping the point whose neighbours are nearest in time.
func extended(trend []Point, next Point) []Point {
	trend = append(trend, next)
	if len(trend) <= keptPoints {
		return trend
	}
	spare := 1
	for i := 2; i < len(trend)-1; i++ {
		if trend[i+1].At-trend[i-1].At < trend[spare+1].At-trend[spare-1].At {
			spare = i
		}
	}
	return slices.Delete(trend, spare, spare+1)
}
