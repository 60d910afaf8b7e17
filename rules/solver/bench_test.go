package solver

import (
	"testing"

	"github.com/canfield-race/canfield/rules"
)

// benchmark times a call on one deal after another. prepare, which is not
// timed, gives the call.
func benchmark(b *testing.B, prepare func(start rules.Position) func()) {
	for _, v := range rules.Variants() {
		b.Run(string(v), func(b *testing.B) {
			b.ReportAllocs()
			for n := 0; b.Loop(); n++ {
				b.StopTimer()
				call := prepare(testDeal(v, n))
				b.StartTimer()
				call()
			}
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	benchmark(b, func(start rules.Position) func() {
		return func() { Solve(b.Context(), start, 20_000) }
	})
}

func BenchmarkShorten(b *testing.B) {
	benchmark(b, func(start rules.Position) func() {
		line := Solve(b.Context(), start, 20_000).Line
		return func() { Shorten(b.Context(), start, line, 10_000) }
	})
}

func BenchmarkGrade(b *testing.B) {
	benchmark(b, func(start rules.Position) func() {
		return func() { Grade(start) }
	})
}

func BenchmarkStrongBot(b *testing.B) {
	benchmark(b, func(start rules.Position) func() {
		return func() { PlayOut(start, Strong, 0) }
	})
}

func BenchmarkHint(b *testing.B) {
	benchmark(b, func(start rules.Position) func() {
		played := PlayOut(start, Weak, 0)
		return func() { Hint(start, played[:len(played)/2]) }
	})
}

func BenchmarkReview(b *testing.B) {
	benchmark(b, func(start rules.Position) func() {
		played := PlayOut(start, Weak, 0)
		return func() {
			if _, err := Review(b.Context(), start, played, 1_000_000); err != nil {
				b.Fatal(err)
			}
		}
	})
}
