package rules

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
)

type vector struct {
	Variant    Variant
	Seed       string
	Commitment string
	Deck       string
	Won        bool
	Steps      []struct {
		Move  Move
		Legal string
		Stuck bool
		Board *Board
	}
}

func readVectors(t testing.TB) []vector {
	t.Helper()
	file, err := os.Open("testdata/vectors.jsonl.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var vectors []vector
	for lines := json.NewDecoder(text); lines.More(); {
		var v vector
		if err := lines.Decode(&v); err != nil {
			t.Fatal(err)
		}
		vectors = append(vectors, v)
	}
	return vectors
}

func spellMoves(moves []Move) string { return strings.Trim(fmt.Sprintf("%v", moves), "[]") }

func TestVectors(t *testing.T) {
	vectors := readVectors(t)
	if len(vectors) != 51 {
		t.Fatalf("read %d games, want 51", len(vectors))
	}
	for _, v := range vectors {
		t.Run(string(v.Variant)+"/"+v.Seed, func(t *testing.T) {
			deck := Shuffle(v.Variant, v.Seed)
			if got := spell(deck); got != v.Deck {
				t.Fatalf("deck %s, want %s", got, v.Deck)
			}
			if got := Commitment(v.Seed); got != v.Commitment {
				t.Errorf("commitment %s, want %s", got, v.Commitment)
			}
			game := NewGame(Deal(v.Variant, deck), true)
			for i, step := range v.Steps {
				if i > 0 {
					if _, err := game.Play(step.Move); err != nil {
						t.Fatalf("step %d, %s: %v", i, step.Move, err)
					}
				}
				p := game.Position()
				if got := spellMoves(game.Legal()); got != step.Legal {
					t.Fatalf("step %d: legal %q, want %q", i, got, step.Legal)
				}
				if p.Stuck() != step.Stuck {
					t.Fatalf("step %d: stuck is %v", i, p.Stuck())
				}
				if step.Board != nil && !reflect.DeepEqual(p.Board(), *step.Board) {
					t.Fatalf("step %d: board %+v, want %+v", i, p.Board(), *step.Board)
				}
			}
			if game.Won() != v.Won {
				t.Errorf("won is %v", game.Won())
			}
		})
	}
}

// BenchmarkPlay checks and plays the moves of a won Double Canfield game.
func BenchmarkPlay(b *testing.B) {
	start, line := wonGame(b)
	p, i := start, 0
	b.ReportAllocs()
	for b.Loop() {
		if i == len(line) {
			p, i = start, 0
		}
		if err := p.Play(line[i]); err != nil {
			b.Fatal(err)
		}
		i++
	}
}

// wonGame is a Double Canfield deal and moves, without undo, that win it.
func wonGame(t testing.TB) (start Position, line []Move) {
	t.Helper()
	for _, v := range readVectors(t) {
		if !v.Won || v.Variant != Double {
			continue
		}
		for _, step := range v.Steps[1:] {
			if line = append(line, step.Move); step.Move == Undo {
				line = line[:len(line)-2]
			}
		}
		return Deal(v.Variant, Shuffle(v.Variant, v.Seed)), line
	}
	t.Fatal("no won game among the vectors")
	return start, nil
}
