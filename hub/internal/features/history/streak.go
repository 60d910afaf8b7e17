package history

import (
	"cmp"
	"slices"
	"time"
)

// streakGap is how far apart attempts may start. So a day is not lost to the hour at
// which the deal turns, wherever one lives.
const streakGap = 48 * time.Hour

// overlapping is how many attempts can run at once: each variant's, on both sides of a midnight.
const overlapping = 6

// Attempt is at the daily deal of a day.
type Attempt struct {
	Day      string
	StartsAt int64
}

// Streak counts the days' deals that were played without too long a gap.
type Streak struct {
	// Newest has the last attempts by their starts, since they may end in another order.
	Newest []Attempt
	// Days is the streak as of Last, the attempt before those.
	Days int
	Last Attempt
}

// Add takes each attempt at about the time that it ends, or sooner. Taking one twice changes nothing.
func (s *Streak) Add(attempt Attempt) {
	s.Newest = append(s.Newest, attempt)
	slices.SortFunc(s.Newest, func(a, b Attempt) int { return cmp.Compare(a.StartsAt, b.StartsAt) })
	s.Newest = slices.Compact(s.Newest)
	if len(s.Newest) > overlapping {
		s.count(s.Newest[0])
		s.Newest = s.Newest[1:]
	}
}

func (s *Streak) count(next Attempt) {
	if next.StartsAt-s.Last.StartsAt > streakGap.Milliseconds() {
		s.Days = 0
	}
	if next.Day != s.Last.Day {
		s.Days++
	}
	s.Last = next
}

// At gives the streak at a time, and the last moment at which an attempt can start to keep it. Both are 0 for none.
func (s Streak) At(now int64) (days int, until int64) {
	for _, attempt := range s.Newest {
		s.count(attempt)
	}
	until = s.Last.StartsAt + streakGap.Milliseconds()
	if s.Days == 0 || now > until {
		return 0, 0
	}
	return s.Days, until
}
