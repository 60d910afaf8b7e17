package main

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/canfield-race/canfield/rules"
)

// Every room plays this deal, so that its moves can be worked out beforehand.
const (
	variant = rules.Double
	seed    = "bench"

	undoEvery = 20 // moves, on average
)

func deal() rules.Position { return rules.Deal(variant, rules.Shuffle(variant, seed)) }

// scripts are different ways to play the deal, shared out among the players.
var scripts = sync.OnceValue(func() (all [32][]rules.Move) {
	for i := range all {
		all[i] = randomPlay(rand.New(rand.NewPCG(uint64(i), 0)))
	}
	return all
})

// randomPlay is a game of legal moves that goes on to the move limit unwon.
func randomPlay(random *rand.Rand) []rules.Move {
	game := rules.NewGame(deal(), true)
	moves := make([]rules.Move, 0, rules.MaxMoves)
	for len(moves) < rules.MaxMoves {
		position := game.Position()
		choices := slices.DeleteFunc(position.Legal(nil), func(m rules.Move) bool {
			next := position
			return next.Play(m) != nil || next.Won()
		})
		m := rules.Undo
		if len(choices) > 0 && (random.IntN(undoEvery) > 0 || game.Check(rules.Undo) != nil) {
			m = choices[random.IntN(len(choices))]
		}
		if _, err := game.Play(m); err != nil {
			panic(err) // the rules listed it
		}
		moves = append(moves, m)
	}
	return moves
}
