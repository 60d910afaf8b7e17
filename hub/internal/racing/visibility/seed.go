package visibility

import (
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// Seed gives the room's seed, or a refusal that says when it will be public.
func (s *Snapshot) Seed() (string, error) {
	switch {
	case s.Kind.Policy().SharedDeal:
		return DailySeed(s.room.Deal, s.Now)
	case s.Options.Seed != "" || s.Phase == race.Finished:
		return s.room.Deal.Seed, nil
	case s.Phase == race.Cancelled:
		return "", refusal.ForPrograms(refusal.NotPublic, "this room was closed before it started, so its deal was never shown")
	}
	return "", refusal.ForPrograms(refusal.NotPublic, "the deal stays secret until the game is over")
}

// DailySeed is Seed for a daily deal.
func DailySeed(deal race.Deal, now int64) (string, error) {
	if now < deal.PublicAt {
		return "", refusal.ForPrograms(refusal.NotPublic, "this daily deal stays secret until its day closes at 00:30 UTC")
	}
	return deal.Seed, nil
}
