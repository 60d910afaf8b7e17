package solver

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/canfield-race/canfield/rules"
)

// boardsShown is all that a player sees in the course of moves.
func boardsShown(v rules.Variant, deck []rules.Card, moves []rules.Move) (boards []rules.Board) {
	game := rules.NewGame(rules.Deal(v, deck), true)
	for i := 0; ; i++ {
		position := game.Position()
		boards = append(boards, position.Board())
		if i == len(moves) {
			return boards
		}
		if _, err := game.Play(moves[i]); err != nil {
			return nil
		}
	}
}

// lookalike is another deal that shows the same boards in the course of moves.
func lookalike(t *testing.T, v rules.Variant, deck []rules.Card, moves []rules.Move, random *rand.Rand) rules.Position {
	const buriedReserve = 4
	shown, other := boardsShown(v, deck, moves), slices.Clone(deck)
	for range 30 {
		i, j := random.IntN(len(deck)), random.IntN(len(deck))
		if random.IntN(2) == 0 {
			i, j = random.IntN(buriedReserve), random.IntN(13)
		}
		other[i], other[j] = other[j], other[i]
		if !reflect.DeepEqual(boardsShown(v, other, moves), shown) {
			other[i], other[j] = other[j], other[i]
		}
	}
	if slices.Equal(other, deck) {
		t.Fatal("no unseen card was changed")
	}
	return rules.Deal(v, other)
}

func TestUnseenCardsDoNotChangeTheNextMove(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		random := rand.New(rand.NewPCG(5, 5))
		for n, strength := range strengths {
			deck := testDeck(v, n)
			start := rules.Deal(v, deck)
			game := PlayOut(start, strength, 1)
			for _, seen := range []int{0, 7, 20, 45} {
				seen = min(seen, len(game)-1)
				other := lookalike(t, v, deck, game[:seen], random)
				if got := PlayOut(other, strength, 1); len(got) <= seen || !slices.Equal(got[:seen+1], game[:seen+1]) {
					t.Errorf("%s: played %v, but %v with other unseen cards", strength, game[:seen+1], got)
				}
				want, _ := Hint(start, game[:seen])
				if got, _ := Hint(other, game[:seen]); got != want {
					t.Errorf("after %v the hint is %s, but %s with other unseen cards", game[:seen], want, got)
				}
			}
		}
	})
}

func TestBotsGiveUpOnlyWhenStuckAndDoNotCircle(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		for n := range 30 {
			start := testDeal(v, n)
			pass := start.Board().Stock/start.Layout().Draw + 2
			for _, strength := range []Strength{Weak, Average} {
				game := PlayOut(start, strength, uint64(n))
				if end := after(t, start, game); strength != Weak && !end.Won() && !end.Stuck() {
					t.Errorf("deal %d: %s gave up with moves left", n, strength)
				}
				draws := 0
				for _, m := range game {
					if draws++; m != rules.Draw {
						draws = 0
					}
					if m == rules.Undo || draws > 3*pass {
						t.Fatalf("deal %d: %s played %v", n, strength, game)
					}
				}
			}
		}
	})
}

func TestStrongerBotsWinMore(t *testing.T) {
	t.Parallel()
	var rates []int
	for i, strength := range strengths {
		deals, won := []int{100, 100, 10}[i], 0
		for n := range deals {
			if start := testDeal(rules.Double, n); wins(start, PlayOut(start, strength, uint64(n))) {
				won++
			}
		}
		rates = append(rates, 100*won/deals)
	}
	if !slices.IsSorted(rates) || rates[0] < 10 || rates[0] > 40 || rates[2] < 60 {
		t.Errorf("win rates in percent: %v", rates)
	}
}

func TestABotsSeedDecidesItsGame(t *testing.T) {
	start := testDeal(rules.Double, 0)
	for _, strength := range strengths {
		game := PlayOut(start, strength, 1)
		if !slices.Equal(game, PlayOut(start, strength, 1)) || slices.Equal(game, PlayOut(start, strength, 2)) {
			t.Errorf("%s: want one game for one seed, and another for another", strength)
		}
	}
}

func TestFollowingHintsComesToAnEnd(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		random := rand.New(rand.NewPCG(6, 6))
		for n := range 2 {
			start := testDeal(v, n)
			played := PlayOut(start, Average, 0)
			played = played[:max(len(played)-60, 0)]
			played = append(played, ramble(*after(t, start, played), 10, random)...)
			played = append(played, rules.Undo, rules.Undo)
			for m, ok := Hint(start, played); ok; m, ok = Hint(start, played) {
				if played = append(played, m); m == rules.Undo || len(played) > 1000 {
					t.Fatalf("deal %d: hints led to %v", n, played)
				}
			}
			if end := after(t, start, played); !end.Won() && !end.Stuck() {
				t.Errorf("deal %d: no hint for %+v", n, end.Board())
			}
		}
	})
}

func TestHintNeedsAGameThatCanGoOn(t *testing.T) {
	start := testDeal(rules.Double, 0)
	longest := slices.Repeat([]rules.Move{rules.Draw, rules.Undo}, rules.MaxMoves/2)
	if _, ok := Hint(start, longest[2:]); !ok {
		t.Error("no hint just short of the move limit")
	}
	for name, played := range map[string][]rules.Move{
		"an illegal game":   {rules.Undo},
		"a won game":        Solve(t.Context(), start, 0).Line,
		"the limit reached": longest,
	} {
		if m, ok := Hint(start, played); ok {
			t.Errorf("%s has the hint %s", name, m)
		}
	}
}

func TestGradesForetellABotsLuck(t *testing.T) {
	t.Parallel()
	const deals, games = 12, 20
	graded, won := map[Difficulty]int{}, map[Difficulty]int{}
	for n := range deals {
		start := testDeal(rules.Double, n)
		grade := Grade(start)
		graded[grade]++
		for seed := range uint64(games) {
			if wins(start, PlayOut(start, Weak, seed+1)) {
				won[grade]++
			}
		}
	}
	if len(graded) != 3 || won[Easy]*graded[Hard] <= won[Hard]*graded[Easy] {
		t.Errorf("deals %v, wins %v", graded, won)
	}
}
