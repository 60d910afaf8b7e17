package testkit

import "time"

// AlwaysUp stands in for the lease of a service that has never stopped, and whose clock is right.
type AlwaysUp struct {
	// Now is needed only for Lasted.
	Now func() int64
	// Since is when its store last came back.
	Since int64
}

// ReachableSince is lease.Lease's.
func (u AlwaysUp) ReachableSince() int64 { return u.Since }

// After is lease.Lease's.
func (AlwaysUp) After(at int64, d time.Duration) int64 { return at + d.Milliseconds() }

// Lasted is lease.Lease's.
func (u AlwaysUp) Lasted(at int64, d time.Duration) bool { return u.After(at, d) <= u.Now() }

// SetBackTo is lease.Lease's.
func (AlwaysUp) SetBackTo() int64 { return 0 }
