package deals

import (
	"slices"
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
	mu sync.Mutex
	// ready has the kinds that have been asked for, which are those worth keeping.
	ready     map[kind][]race.Deal
	searching []string // the client of each search
}

func (s *shelf) put(v rules.Variant, deal race.Deal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	k := kind{v, deal.Difficulty}
	if ready, wanted := s.ready[k]; wanted && len(ready) < shelfSize {
		s.ready[k] = append(ready, deal)
	}
}

func (s *shelf) take(k kind) (deal race.Deal, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.ready[k]) == 0 {
		s.ready[k] = nil // it is wanted
		return deal, false
	}
	deal, s.ready[k] = s.ready[k][0], s.ready[k][1:]
	return deal, true
}

// short gives a variant of which a wanted kind is not full, or "".
func (s *shelf) short() rules.Variant {
	s.mu.Lock()
	defer s.mu.Unlock()
	for k, ready := range s.ready {
		if len(ready) < shelfSize {
			return k.variant
		}
	}
	return ""
}

// admit counts a client's search until done is called.
func (s *shelf) admit(client string) (done func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := slices.DeleteFunc(slices.Clone(s.searching), func(other string) bool { return other != client })
	if len(own) == clientSearches || len(s.searching) == mostSearches {
		return nil, refusal.New(refusal.RateLimited, "refusal.tooMany.searches", "own", clientSearches, "all", mostSearches)
	}
	s.searching = append(s.searching, client)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		at := slices.Index(s.searching, client)
		s.searching = slices.Delete(s.searching, at, at+1)
	}, nil
}
