// Package ratings keeps what races among people add up to: each player's rating in each
// variant, and how they have done against each rival.
package ratings

import (
	"context"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// provisionalGames is how many rated races a rating needs to be firm.
const provisionalGames = 10

// Ratings is safe for concurrent use.
type Ratings struct {
	store    store.Store
	accounts *account.Accounts
	final    func(*model.Room) bool
}

// New makes a Ratings. final reports whether what a finished race has written can no longer be lost apart from it.
func New(s store.Store, accounts *account.Accounts, final func(*model.Room) bool) *Ratings {
	return &Ratings{s, accounts, final}
}

func cardKey(player string) string { return "rating/" + player }

// Card is a player's ratings, as stored.
type Card struct {
	Variants map[rules.Variant]Rating `json:"variants"`
	// Recent has their last rated races, oldest first.
	Recent []Change `json:"recent"`
}

// Rating is a player's in one variant.
type Rating struct {
	Skill
	Games int `json:"games"`
}

// Change is what a race did to a rating, in points, and how many races that had by then.
type Change struct {
	Code   string `json:"code"`
	Rating int    `json:"rating"`
	By     int    `json:"by"`
	Games  int    `json:"games"`
	// Step lets it be taken back, until its race is final.
	Step step `json:"step,omitzero"`
}

func (c *Card) races() (races int) {
	for _, variant := range rules.Variants() {
		races += c.rating(variant).Games
	}
	return races
}

func (c *Card) rating(variant rules.Variant) Rating {
	if c == nil || c.Variants[variant].Games == 0 {
		return Rating{Skill: newcomer}
	}
	return c.Variants[variant]
}

func (c *Card) change(code string) *Change {
	if c == nil {
		return nil
	}
	if i := slices.IndexFunc(c.Recent, func(change Change) bool { return change.Code == code }); i >= 0 {
		return &c.Recent[i]
	}
	return nil
}

// Shown is a rating as it is sent. A nil Card is a newcomer's.
func (c *Card) Shown(variant rules.Variant) model.Rating {
	rating := c.rating(variant)
	return model.Rating{Rating: rating.points(), Games: rating.Games, Provisional: rating.Games < provisionalGames}
}

// Cards is players' by id, with nil for those who have none.
type Cards map[string]*Card

// In is a visibility.Ratings.
func (cards Cards) In(room *model.Room, player string) *model.Rating { return cards[player].In(room) }

// In is the rating that a room shows. A finished race shows the one that it left, for as long as that is kept.
func (c *Card) In(room *model.Room) *model.Rating {
	switch change := c.change(room.Code); {
	case c.rating(room.Options.Variant).Games == 0:
		return nil
	case room.Phase != model.Finished:
		return new(c.Shown(room.Options.Variant))
	case change != nil:
		return &model.Rating{Rating: change.Rating, Games: change.Games, Provisional: change.Games < provisionalGames, Change: new(change.By)}
	}
	return nil
}

// Find reads players' cards.
func (r *Ratings) Find(ctx context.Context, players ...string) (Cards, error) {
	return store.GetByID[Card](ctx, r.store, cardKey, players...)
}

// Erase removes a player's ratings and their own record against others.
func (r *Ratings) Erase(ctx context.Context, player string) error {
	if err := r.store.Delete(ctx, cardKey(player)); err != nil {
		return err
	}
	return r.store.Delete(ctx, rivalryKey(player))
}

// Export gives both.
func (r *Ratings) Export(ctx context.Context, player string) (any, error) {
	cards, err := r.Find(ctx, player)
	if err != nil {
		return nil, err
	}
	rivalry, err := r.Rivalry(ctx, player)
	if err != nil {
		return nil, err
	}
	players, err := r.accounts.Find(ctx, rivalry.Players()...)
	for i, rival := range rivalry.Rivals {
		rivalry.Rivals[i].Name = players.Name(rival.Player)
	}
	return map[string]any{"ratings": cards[player], "rivalry": rivalry}, err
}
