package deals

import (
	"sync"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

const (
	// shelfSize is how many deals of each kind are kept ready.
	shelfSize = 8
	// More searches than these would not end before their requests did, so they are refused at once.
	clientSearches, mostSearches = 16, 32
)

// kind is a variant at a difficulty.
type kind struct {
	variant    rules.Variant
	difficulty string
}

// shelf has graded deals that nobody has seen, and counts the searches for more. It is safe for concurrent use.
type shelf struct {
	mu    sync.Mutex
	ready map[kind][]race.Deal
	// wanted has the kinds that have been asked for, which are those worth keeping full.
	wanted    map[kind]bool
	searching map[string]int // by client
	searches  int
}

func newShelf() *shelf {
	return &shelf{ready: map[kind][]race.Deal{}, wanted: map[kind]bool{}, searching: map[string]int{}}
}

func (s *shelf) put(v rules.Variant, deal race.Deal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if k := (kind{v, deal.Difficulty}); len(s.ready[k]) < shelfSize {
		s.ready[k] = append(s.ready[k], deal)
	}
}

func (s *shelf) take(k kind) (deal race.Deal, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wanted[k] = true
	if len(s.ready[k]) == 0 {
		return deal, false
	}
	deal, s.ready[k] = s.ready[k][0], s.ready[k][1:]
	return deal, true
}

// short gives a variant of which a wanted kind is not full, or "".
func (s *shelf) short() rules.Variant {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k := range s.wanted {
		if len(s.ready[k]) < shelfSize {
			return k.variant
		}
	}
	return ""
}

// admit counts a client's search until done is called.
func (s *shelf) admit(client string) (done func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.searching[client] == clientSearches || s.searches == mostSearches {
		return nil, refusal.New(refusal.RateLimited, "refusal.tooMany.searches", "own", clientSearches, "all", mostSearches)
	}
	s.searching[client]++
	s.searches++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.searches--
		s.searching[client]--
		if s.searching[client] == 0 {
			delete(s.searching, client)
		}
	}, nil
}
