package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// walk plays seeded random games of every variant and visits each position.
func walk(t *testing.T, visit func(t *testing.T, game *Game)) {
	for _, v := range Variants() {
		t.Run(string(v), func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(20) {
				random := rand.New(rand.NewPCG(seed, 0))
				game := NewGame(Deal(v, Shuffle(v, fmt.Sprint("walk ", seed))), true)
				for range 400 {
					if visit(t, game); t.Failed() {
						t.Fatalf("seed %d, after %v", seed, game.line)
					}
					if game.Won() {
						break
					}
					mustPlay(t, game, eagerChoice(random, game.Legal()))
				}
			}
		})
	}
}

// eagerChoice favours moving cards, so that walks reach the endgame.
func eagerChoice(random *rand.Rand, legal []Move) Move {
	for {
		m := legal[random.IntN(len(legal))]
		odds := map[Move]int{Undo: 40, Draw: 6}[m]
		if random.IntN(odds+1) == 0 {
			return m
		}
	}
}

func mustPlay(t *testing.T, game *Game, m Move) []Move {
	t.Helper()
	auto, err := game.Play(m)
	if err != nil {
		t.Fatalf("%s: %v", m, err)
	}
	return auto
}

func TestNoCardIsLostOrDoubled(t *testing.T) {
	walk(t, func(t *testing.T, game *Game) {
		p := game.Position()
		var home []Card
		for _, card := range p.foundations {
			for ; card != 0; card = card.previous() {
				if home = append(home, card); card.rank() == p.base {
					break
				}
			}
		}
		all := slices.Concat(home, p.cards(reserve), p.talon[:p.talonLen], p.tableau[:p.columnEnds[maxColumns]])
		deck := Shuffle(p.spec.variant, "any")
		slices.Sort(all)
		slices.Sort(deck)
		if !slices.Equal(all, deck) || len(home) != p.Home() {
			t.Errorf("the table holds %s, %d home, counted as %d", spell(all), len(home), p.Home())
		}
	})
}

func TestListedMovesAreExactlyTheAcceptedOnes(t *testing.T) {
	walk(t, func(t *testing.T, game *Game) {
		legal := game.Legal()
		for value := range 256 {
			m := Move(value)
			trial := *game
			trial.line, trial.checkpoints = slices.Clip(game.line), slices.Clip(game.checkpoints)
			_, err := trial.Play(m)
			if listed := slices.Contains(legal, m); listed != (err == nil) {
				t.Errorf("move %q: listed is %v, and playing it gave %v", m, listed, err)
			}
			if err != nil && (trial.position != game.position || trial.moves != game.moves) {
				t.Errorf("refused move %q changed the game", m)
			}
		}
	})
}

func TestUndoRestoresThePosition(t *testing.T) {
	walk(t, func(t *testing.T, game *Game) {
		before := game.Position()
		for _, m := range before.Legal(nil) {
			if trial := before; trial.Play(m) == nil && trial.Won() {
				continue
			}
			mustPlay(t, game, m)
			best := game.Best()
			mustPlay(t, game, Undo)
			if game.Position() != before || game.Best() != best {
				t.Errorf("undoing %s did not restore the position and keep best", m)
			}
		}
	})
}

func TestIdlePassChangesNothing(t *testing.T) {
	walk(t, func(t *testing.T, game *Game) {
		before := game.Position()
		if before.wasteLen != 0 || before.talonLen == 0 {
			return
		}
		after := before
		for after.Play(Draw) == nil && after.wasteLen != 0 {
			if after.Home() != before.Home() {
				return // a base card went up by itself, so the pass was not idle
			}
		}
		if after.Home() == before.Home() && after != before {
			t.Errorf("a pass changed %+v to %+v", before.Board(), after.Board())
		}
	})
}

func TestStuckAgreesWithAnExhaustiveSearch(t *testing.T) {
	walk(t, func(t *testing.T, game *Game) {
		start := game.Position()
		stuck := !start.Won()
		seen := map[Position]bool{start: true}
		for queue := []Position{start}; stuck && len(queue) > 0; queue = queue[1:] {
			for _, m := range queue[0].Legal(nil) {
				next := queue[0]
				if err := next.Play(m); err != nil {
					t.Fatal(err)
				}
				if next.home > start.home || next.reserveLen < start.reserveLen || next.talonLen < start.talonLen {
					stuck = false
				} else if !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
		if start.Stuck() != stuck {
			t.Errorf("stuck is %v on %+v", start.Stuck(), start.Board())
		}
	})
}
