package race

import (
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
)

// daily is a player's one attempt at a day's deal.
var daily = friends.override(func(p *policy) {
	p.Traits = model.Traits{Solo: true, SharedDeal: true}
	p.applies = func(s *Setup) bool { return s.Kind == model.Daily }
	p.bars = func(*Room, string) error {
		return refusal.New(refusal.Forbidden, "refusal.room.othersDaily")
	}
	p.noRematch = refusal.New(refusal.Forbidden, "refusal.rematch.daily")
	p.fixed, p.amongFriends, p.queues = true, false, false
	p.leave = func(Player) (*Event, error) { return nil, nil } // the attempt is still to be made
	p.withdraw = func(p Player) (*Event, error) { return p.room.Close() }
	p.racingAway = 0
	p.startBy = func(r *Room, _ Uptime) int64 { return r.StartBy }
})
