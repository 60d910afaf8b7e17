package ratings

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// A race counts exactly once, though the store changes one key at a time and any step can
// fail or run on two nodes. Its verdict is stored first, and the first stored stands. Each
// player's values then take it unless they name the race already. Last, it is marked done.

// remembered is how many races a player's values name. It need only outlast a retry.
const remembered = 16

func verdictKey(code string) string { return "counted/" + code }

type verdict struct {
	Done bool `json:"done,omitempty"`
	// Places has the people's, and Steps what a rated race does to each.
	Places map[string]int  `json:"places,omitempty"`
	Steps  map[string]step `json:"steps,omitempty"`
}

// step is relative, so that two races which end at once both count.
type step struct {
	Add   float64 `json:"add"`
	Scale float64 `json:"scale"`
}

// RaceFinished is a subscriber.
func (r *Ratings) RaceFinished(ctx context.Context, room *race.Summary) error {
	if len(room.Rivals()) < 2 || room.WasClosed() {
		return nil
	}
	v, err := r.verdict(ctx, room)
	if err != nil || v.Done {
		return err
	}
	var together errgroup.Group // which lets the store write them at once
	for player := range v.Places {
		together.Go(func() error { return r.count(ctx, room, v, player) })
	}
	if err := together.Wait(); err != nil {
		return err
	}
	_, err = store.UpdateJSON(ctx, r.store, verdictKey(room.Code), func(*verdict) (*verdict, error) { return &verdict{Done: true}, nil })
	return err
}

func (r *Ratings) verdict(ctx context.Context, room *race.Summary) (*verdict, error) {
	if stored, err := store.GetJSON[verdict](ctx, r.store, verdictKey(room.Code)); err != nil {
		return nil, err
	} else if stored[0] != nil {
		return stored[0], nil
	}
	fresh := &verdict{Places: map[string]int{}, Steps: map[string]step{}}
	var players []string
	var places []int
	for _, seat := range room.Rivals() {
		players, places, fresh.Places[seat.Player] = append(players, seat.Player), append(places, seat.Place), seat.Place
	}
	if room.Unrated() == "" {
		cards, err := r.Find(ctx, players...)
		if err != nil {
			return nil, err
		}
		before := make([]Skill, len(players))
		for i, player := range players {
			before[i] = cards[player].rating(room.Options.Variant).Skill
		}
		for i, after := range Rate(before, places) {
			fresh.Steps[players[i]] = step{after.Mu - before[i].Mu, after.Sigma / before[i].Sigma}
		}
	}
	return store.UpdateJSON(ctx, r.store, verdictKey(room.Code), func(first *verdict) (*verdict, error) {
		if first != nil {
			return first, nil
		}
		return fresh, nil
	})
}

// count writes nothing for a player who is erased, though their place counts for the others.
func (r *Ratings) count(ctx context.Context, room *race.Summary, v *verdict, player string) error {
	players, err := r.accounts.Find(ctx, player)
	if players[player] == nil {
		return err
	}
	var change *Change
	if step, rated := v.Steps[player]; rated {
		card, err := store.UpdateJSON(ctx, r.store, cardKey(player), func(card *Card) (*Card, error) { return card.with(room, step), nil })
		if err != nil {
			return err
		}
		change = card.change(room.Code)
		r.accounts.Announce(ctx, player)
	}
	_, err = store.UpdateJSON(ctx, r.store, rivalryKey(player), func(rivalry *Rivalry) (*Rivalry, error) {
		return rivalry.with(room, player, v.Places, change), nil
	})
	return err
}

func (c *Card) with(room *race.Summary, by step) *Card {
	if c == nil {
		c = &Card{Variants: map[rules.Variant]Rating{}}
	}
	if c.change(room.Code) != nil {
		return c
	}
	before := c.rating(room.Options.Variant)
	after := Rating{Skill{before.Mu + by.Add, before.Sigma * by.Scale}, before.Games + 1}
	c.Variants[room.Options.Variant] = after
	c.Recent = last(append(c.Recent, Change{room.Code, after.points(), after.points() - before.points(), after.Games}), remembered)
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
