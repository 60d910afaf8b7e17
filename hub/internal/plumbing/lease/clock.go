package lease

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"
)

const (
	// clockTolerance is the difference from the store's clock that is let be.
	clockTolerance = 100 * time.Millisecond
	// A difference of up to longestSlew is made up by running a twentieth fast or slow, so that
	// a failover to a master with another clock makes no game's jump.
	longestSlew = time.Minute
	slewShare   = 20
	// Tolerance is more than two nodes' clocks differ by. A time that is further in the future
	// was taken from a clock that has been set back since.
	Tolerance = longestSlew + 30*time.Second
)

// Ahead reports whether a time that should be past is in the future, beyond Tolerance.
func Ahead(at, now int64) bool { return at-now > Tolerance.Milliseconds() }

// steadyClock follows the store's clock. It is safe for concurrent use, with one follower.
type steadyClock struct {
	local   clockwork.Clock
	setting atomic.Pointer[setting]
}

// setting is what a clock read at a local time, and how far behind the store's that was. The
// uptime goes with it, so that nobody sees a jump of the clock that the uptime has yet to allow for.
type setting struct {
	at, read time.Time
	behind   time.Duration
	uptime   *uptime
}

func (s *setting) readAt(local time.Time) time.Time {
	passed := local.Sub(s.at)
	return s.read.Add(passed + min(max(s.behind, -passed/slewShare), passed/slewShare))
}

func (c *steadyClock) now() time.Time { return c.setting.Load().readAt(c.local.Now()) }

// theirs is the store's time itself, on which all nodes agree even while their own catch up with it.
func (c *steadyClock) theirs() time.Time {
	s := c.setting.Load()
	return s.read.Add(c.local.Since(s.at) + s.behind)
}

// follow takes the store's time, which was asked for and came at two local times. The new setting
// begins where the last has got to just now, or else the clock would jump.
func (c *steadyClock) follow(theirs, askedAt, cameAt time.Time, ran *uptime) {
	now, trip := c.local.Now(), cameAt.Sub(askedAt)
	last := c.setting.Load()
	next := &setting{at: now, read: now.Round(0), uptime: ran}
	if last != nil {
		next.read, next.uptime = last.readAt(now), cmp.Or(ran, last.uptime)
	}
	switch behind := theirs.Round(0).Add(trip/2 + now.Sub(cameAt)).Sub(next.read); {
	case behind.Abs() <= max(clockTolerance, trip): // a reading is off by at most half its trip
	case last == nil || behind.Abs() > longestSlew:
		next.read = next.read.Add(behind)
	default:
		next.behind = behind
	}
	c.setting.Store(next)
}
