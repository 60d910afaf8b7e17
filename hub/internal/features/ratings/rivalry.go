package ratings

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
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
	// Counted has the codes of the last races.
	Counted []string `json:"counted"`
}

// Rival counts the races in which the player came ahead of someone, behind them, and level.
type Rival struct {
	Player string `json:"player"`
	Ahead  int    `json:"ahead,omitempty"`
	Behind int    `json:"behind,omitempty"`
	Level  int    `json:"level,omitempty"`
	At     int64  `json:"at"`
}

func (r Rival) races() int { return r.Ahead + r.Behind + r.Level }

// Point is a rating at a time.
type Point struct {
	At     int64 `json:"at"`
	Rating int   `json:"rating"`
}

// Rivalry reads a player's.
func (r *Ratings) Rivalry(ctx context.Context, player string) (Rivalry, error) {
	found, err := store.GetJSON[Rivalry](ctx, r.store, rivalryKey(player))
	if err != nil || found[0] == nil {
		return Rivalry{}, err
	}
	return *found[0], nil
}

func (r *Rivalry) with(room *race.Summary, player string, places map[string]int, change *Change) *Rivalry {
	if r == nil {
		r = &Rivalry{Trends: map[rules.Variant][]Point{}}
	}
	if slices.Contains(r.Counted, room.Code) {
		return r
	}
	r.Counted = last(append(r.Counted, room.Code), remembered)
	for _, rival := range slices.Sorted(maps.Keys(places)) {
		if rival != player {
			r.meet(rival, room.OverAt, places[rival]-places[player])
		}
	}
	r.forget(room.OverAt)
	if change != nil {
		r.Trends[room.Options.Variant] = extended(r.Trends[room.Options.Variant], Point{room.OverAt, change.Rating})
	}
	return r
}

func (r *Rivalry) meet(player string, at int64, lead int) {
	i := slices.IndexFunc(r.Rivals, func(rival Rival) bool { return rival.Player == player })
	if i < 0 {
		i, r.Rivals = len(r.Rivals), append(r.Rivals, Rival{Player: player})
	}
	switch r.Rivals[i].At = at; {
	case lead > 0:
		r.Rivals[i].Ahead++
	case lead < 0:
		r.Rivals[i].Behind++
	default:
		r.Rivals[i].Level++
	}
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
	if trend = append(trend, next); len(trend) <= keptPoints {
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
