package ratings

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// A race counts exactly once, though the store changes one key at a time, and any step can fail, run
// on two nodes, or be lost in a failover. Its verdict is stored first, and stands for as long as the race
// ends that way. Each player's values then take it, in place of any other of that race. Last, it is marked done.

// remembered is how many races a player's values name.
const remembered = 16

func verdictKey(code string) string { return "counted/" + code }

type verdict struct {
	Done bool `json:"done,omitempty"`
	// Places has the people's, and Steps what a rated race does to each.
	Places map[string]int  `json:"places,omitempty"`
	Steps  map[string]step `json:"steps,omitempty"`
	// Before has how many races each had been counted in. Values that have had as many more as they name cannot tell if they have this one.
	Before map[string]tally `json:"before,omitempty"`
	// final is set as it is told for the last time. What would let it be taken back is then not kept.
	final bool
}

type tally struct {
	Rated int `json:"rated,omitempty"`
	All   int `json:"all,omitempty"`
}

// step is relative, so that two races which end at once both count.
type step struct {
	Add   float64 `json:"add"`
	Scale float64 `json:"scale"`
}

// RaceFinished is a subscriber.
func (r *Ratings) RaceFinished(ctx context.Context, room *model.Room) error {
	if len(room.People()) < 2 {
		return nil
	}
	v, err := r.verdict(ctx, room)
	if err != nil || v == nil || v.Done {
		return err
	}
	v.final = r.final(room)
	var together errgroup.Group // which lets the store write them at once
	for _, seat := range room.People() {
		together.Go(func() error { return r.count(ctx, room, v, seat.Player) })
	}
	if err := together.Wait(); err != nil || !v.final {
		return err
	}
	_, err = store.UpdateJSON(ctx, r.store, verdictKey(room.Code), func(*verdict) (*verdict, error) { return &verdict{Done: true}, nil })
	return err
}

// verdict is nil for a race that has never had anything to count.
func (r *Ratings) verdict(ctx context.Context, room *model.Room) (*verdict, error) {
	places := map[string]int{}
	if rivals := room.Rivals(); len(rivals) > 1 && !room.WasClosed() {
		for _, seat := range rivals {
			places[seat.Player] = seat.Place
		}
	}
	return store.UpdateJSON(ctx, r.store, verdictKey(room.Code), func(stored *verdict) (*verdict, error) {
		if (stored == nil && len(places) == 0) || (stored != nil && (stored.Done || maps.Equal(stored.Places, places))) {
			return stored, nil
		}
		return r.judge(ctx, room, places)
	})
}

func (r *Ratings) judge(ctx context.Context, room *model.Room, places map[string]int) (*verdict, error) {
	v := &verdict{Places: places, Steps: map[string]step{}, Before: map[string]tally{}}
	players := slices.Sorted(maps.Keys(places))
	cards, err := r.Find(ctx, players...)
	if err != nil {
		return nil, err
	}
	rivalries, err := store.GetByID[Rivalry](ctx, r.store, rivalryKey, players...)
	if err != nil {
		return nil, err
	}
	before, order := make([]Skill, len(players)), make([]int, len(players))
	for i, player := range players {
		card := cards[player].without(room)
		before[i], order[i] = card.rating(room.Options.Variant).Skill, places[player]
		v.Before[player] = tally{card.races(), rivalries[player].races()}
	}
	if room.Unrated() == "" {
		for i, after := range Rate(before, order) {
			v.Steps[players[i]] = step{after.Mu - before[i].Mu, after.Sigma / before[i].Sigma}
		}
	}
	return v, nil
}

// count writes nothing for a player who is erased, though their place counts for the others.
func (r *Ratings) count(ctx context.Context, room *model.Room, v *verdict, player string) error {
	players, err := r.accounts.Find(ctx, player)
	if players[player] == nil {
		return err
	}
	before, known := v.Before[player]
	var was *Change
	card, err := store.UpdateJSON(ctx, r.store, cardKey(player), func(card *Card) (*Card, error) {
		was = card.change(room.Code)
		if was == nil && known && card.races()-before.Rated >= remembered {
			return card, nil
		}
		card = card.with(room, v.Steps[player])
		if change := card.change(room.Code); change != nil && v.final {
			change.Step = step{}
		}
		return card, nil
	})
	if err != nil {
		return err
	}
	change := card.change(room.Code)
	if was != nil || change != nil {
		r.accounts.Announce(ctx, player)
	}
	_, err = store.UpdateJSON(ctx, r.store, rivalryKey(player), func(rivalry *Rivalry) (*Rivalry, error) {
		if rivalry.has(room.Code) {
			rivalry.correct(room, player, v.Places, change)
		} else if v.Places[player] != 0 && (!known || rivalry.races()-before.All < remembered) {
			rivalry = rivalry.with(room, player, v.Places, change)
		}
		if rivalry != nil && v.final {
			rivalry.settle(room.Code)
		}
		return rivalry, nil
	})
	return err
}

// with has a race change the card by a step, which is zero for one that is not rated.
func (c *Card) with(room *model.Room, by step) *Card {
	if was := c.change(room.Code); was != nil && (was.Step == by || was.Step == step{}) {
		return c
	}
	c = c.without(room)
	if by == (step{}) {
		return c
	} else if c == nil {
		c = &Card{Variants: map[rules.Variant]Rating{}}
	}
	before := c.rating(room.Options.Variant)
	after := Rating{Skill{before.Mu + by.Add, before.Sigma * by.Scale}, before.Games + 1}
	c.Variants[room.Options.Variant] = after
	c.Recent = last(append(c.Recent, Change{room.Code, after.points(), after.points() - before.points(), after.Games, by}), remembered)
	return c
}

// without takes a race back.
func (c *Card) without(room *model.Room) *Card {
	if was := c.change(room.Code); was != nil && was.Step != (step{}) {
		now := c.Variants[room.Options.Variant]
		c.Variants[room.Options.Variant] = Rating{Skill{now.Mu - was.Step.Add, now.Sigma / was.Step.Scale}, now.Games - 1}
		c.Recent = slices.DeleteFunc(c.Recent, func(change Change) bool { return change.Code == room.Code })
	}
	return c
}

func last[T any](items []T, most int) []T { return items[max(len(items)-most, 0):] }

// RoomDeleted is a subscriber.
func (r *Ratings) RoomDeleted(ctx context.Context, code string) error {
	found, err := r.store.Get(ctx, verdictKey(code))
	if err != nil || found[0] == nil {
		return err
	}
	return r.store.Delete(ctx, verdictKey(code))
}
