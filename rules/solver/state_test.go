package solver

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/canfield-race/canfield/rules"
)

// piles is a state without its slots, so that two deals' states compare.
type piles struct {
	columns        [maxColumns]column
	heights        [suits][2]uint8
	wanted         cardSet
	talon          [maxTalon]card
	wasteLen       uint8
	reserveLen     uint8
	home, talonLen uint8
}

func pilesOf(d *deal, s state) piles {
	p := piles{
		columns: s.columns, heights: s.heights, wanted: s.wanted,
		wasteLen: s.wasteLen, reserveLen: s.reserveLen, home: s.home, talonLen: s.talonLen,
	}
	for i, slot := range s.talon[:s.talonLen] {
		p.talon[i] = d.talon[slot]
	}
	return p
}

func TestStateFollowsTheRules(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		random := rand.New(rand.NewPCG(1, 1))
		for n := range 24 {
			position := testDeal(v, n)
			moves := Solve(t.Context(), position, 1000).Line
			if n%2 == 0 {
				moves = ramble(position, 400, random)
			}
			d, at := load(&position)
			for i, m := range moves {
				if err := position.Play(m); err != nil {
					t.Fatal(err)
				}
				d.playMove(&at, m)
				if got, want := pilesOf(d, at), pilesOf(load(&position)); got != want || int(got.home) != position.Home() {
					t.Fatalf("deal %d, move %d, %s:\n got %v\nwant %v", n, i+1, m, got, want)
				}
			}
		}
	})
}

// outcomes is a set of positions, whatever the order of their columns.
type outcomes map[piles]bool

func (o outcomes) add(position *rules.Position) {
	p := pilesOf(load(position))
	slices.Sort(p.columns[:])
	o[p] = true
}

// outcomesByRules makes every move from position, and every move of a waste
// card that draws lead to.
func outcomesByRules(t *testing.T, position rules.Position) outcomes {
	found, home := outcomes{}, position.Home()
	for drawn := map[rules.Position]bool{}; !drawn[position]; {
		for _, m := range position.Legal(nil) {
			if m != rules.Draw && (len(drawn) == 0 || m.String()[0] == 'w') {
				found.add(after(t, position, []rules.Move{m}))
			}
		}
		drawn[position] = true
		if position.Play(rules.Draw) == nil && position.Home() > home {
			found.add(&position)
			break
		}
	}
	return found
}

func TestStepsAreExactlyTheLegalMoves(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		random := rand.New(rand.NewPCG(2, 2))
		for n := range 200 {
			start := testDeal(v, n)
			position := after(t, start, ramble(start, 2*n, random))
			d, at := load(position)
			got := outcomes{}
			for _, st := range d.shifts(&at, d.choices(&at, nil)) {
				got.add(after(t, *position, spell(nil, st)))
			}
			if want := outcomesByRules(t, *position); !maps.Equal(got, want) {
				t.Fatalf("deal %d: %d outcomes, want %d, from %+v", n, len(got), len(want), position.Board())
			}
		}
	})
}

func TestStateSetCoversWhatDrawsLeadTo(t *testing.T) {
	var set stateSet
	set.add(fingerprint{key: 7, remainder: 1, wasteLen: 7})
	for key := range uint64(1000) {
		set.add(fingerprint{key: mix(key + 1)})
	}
	for id, want := range map[fingerprint]bool{
		{7, 1, 7}: true, {7, 1, 10}: true, {7, 0, 3}: true,
		{7, 1, 4}: false, {7, 2, 8}: false, {8, 0, 3}: false,
	} {
		if got := set.covers(id); got != want {
			t.Errorf("covers(%+v) = %t", id, got)
		}
	}
}

func TestLuby(t *testing.T) {
	var got []int
	for n := range uint(15) {
		got = append(got, luby(n+1))
	}
	if want := "[1 1 2 1 1 2 4 1 1 2 1 1 2 4 8]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
