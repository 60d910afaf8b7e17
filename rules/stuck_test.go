package rules

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// Each game is played again on a deal that differs only in the cards that have not shown.
func TestStuckIsTheSameOnDealsThatLookTheSame(t *testing.T) {
	random, stuck, tellTale := rand.New(rand.NewPCG(1, 2)), 0, 0
	for seed := range 300 {
		v := Variants()[seed%3]
		game, played := NewGame(Deal(v, Shuffle(v, fmt.Sprint(seed))), true), []Move{}
		for !game.Won() && !game.Stuck() && len(played) < 80 {
			legal := game.Legal()
			played = append(played, legal[random.IntN(len(legal))])
			mustPlay(t, game, played[len(played)-1])

			deck := Shuffle(v, fmt.Sprint(seed))
			stock, reserve := game.Unseen()
			place := func(i int) int { return (i + len(deck) - stock) % len(deck) }
			random.Shuffle(stock+reserve, func(i, j int) { deck[place(i)], deck[place(j)] = deck[place(j)], deck[place(i)] })
			twin := NewGame(Deal(v, deck), true)
			for _, m := range played {
				mustPlay(t, twin, m)
			}
			if twin.Stuck() != game.Stuck() || (game.Stuck() && !game.position.Stuck()) {
				t.Fatalf("%s %d after %v: stuck is %t, and %t on its twin", v, seed, played, game.Stuck(), twin.Stuck())
			}
			if twin.position.Stuck() != game.position.Stuck() {
				tellTale++
			}
		}
		if game.Stuck() {
			stuck++
		}
	}
	if stuck == 0 || tellTale == 0 {
		t.Errorf("%d games were stuck, and %d positions would have told of their hidden cards", stuck, tellTale)
	}
}
