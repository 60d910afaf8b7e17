package visibility

import (
	"context"

	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
)

// botNames has one for each seat, so that no two bots in a room are alike.
var botNames = [race.MaxSeats]string{
	"Pip", "Jack", "Ace", "Trey", "Deuce", "Queenie", "Rex", "Joker", "Cater", "Cinque",
	"Sice", "Knave", "Tenace", "Talon", "Riffle", "Cutter", "Dealer", "Shuffle", "Spade", "Clover",
	"Heart", "Diamond", "Whist", "Rummy", "Euchre", "Piquet", "Crib", "Bridge", "Skat", "Tarot",
	"Ombre", "Bezique", "Faro", "Brag", "Snap", "Nap", "Loo", "Gin", "Meld", "Trick",
	"Ruff", "Slam", "Bower", "Kitty", "Ante", "Bluff", "Flush", "Gambit", "Finesse", "Patience",
}

// deleted is what accounts call a player whose data is gone.
var deleted = words.T(context.Background(), "name.deleted")

// Names is what some players are called, in any language.
type Names struct {
	shown, given map[string]string
	// erased numbers the deleted players from 1.
	erased map[string]int
}

// TellApart puts a number after each name that looks like an earlier player's.
func TellApart(players []string, nameOf func(player string) string) Names {
	var distinct plaintext.Distinct
	names := Names{map[string]string{}, map[string]string{}, map[string]int{}}
	for _, player := range players {
		switch name := nameOf(player); {
		case names.shown[player] != "" || names.erased[player] != 0:
		case name == deleted:
			names.erased[player] = len(names.erased) + 1
		default:
			names.shown[player], names.given[player] = distinct.Add(name), name
		}
	}
	return names
}

// Of is a player's name.
func (names Names) Of(ctx context.Context, player string) string {
	switch number := names.erased[player]; number {
	case 0:
		return names.shown[player]
	case 1:
		return words.T(ctx, "name.deleted")
	default:
		return words.T(ctx, "name.deletedNumbered", "number", number)
	}
}

// Alike reports whether two players have given names that look the same.
func (names Names) Alike(a, b string) bool {
	return names.given[a] != "" && plaintext.Skeleton(names.given[a]) == plaintext.Skeleton(names.given[b])
}

// Fill gives a person, a bot or a ghost their name.
func (names Names) Fill(ctx context.Context, p model.Person) model.Person {
	p.Name = names.Of(ctx, p.Player)
	if p.Level != "" {
		p.Name = words.T(ctx, "name.bot."+p.Level, "name", botNames[p.BotName-1])
	}
	return p
}
