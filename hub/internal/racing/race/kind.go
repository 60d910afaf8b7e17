package race

import (
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// Kind is what a room is for.
type Kind string

// The kinds of room.
const (
	Race     Kind = "race"
	Practice Kind = "practice"
	Daily    Kind = "daily"
)

// Policy is all that differs between kinds of room.
type Policy struct {
	// Casual games give hints, and can be paused or begun again.
	Casual bool
	// SharedDeal means that other rooms play the same deal, which so stays secret
	// until its PublicAt, and hidden from those who have yet to play it.
	SharedDeal bool

	// private refuses every join, full a join before the room is over, and
	// noRematch a rematch. Each may be nil.
	private, full, noRematch error
	// keepsPlayer means that leaving before the start gives up nothing.
	keepsPlayer bool
	// stopsAbsent means that others wait, so a racer may be away only for AwayLimit.
	stopsAbsent bool
	// idleLimit stops a seat that makes no move, where there is no time limit.
	idleLimit time.Duration
}

var policies = map[Kind]*Policy{
	Race: {stopsAbsent: true, idleLimit: 10 * time.Minute},
	Practice: {
		Casual: true, idleLimit: 30 * 24 * time.Hour,
		full: refusal.ForPrograms(refusal.RoomFull, "this is another player's practice game"),
	},
	Daily: {
		SharedDeal: true, keepsPlayer: true, idleLimit: 10 * time.Minute,
		private:   refusal.ForPrograms(refusal.Forbidden, "this is another player's daily challenge"),
		noRematch: refusal.ForPrograms(refusal.Forbidden, "a daily challenge has one attempt, and no rematch"),
	},
}

// Policy is nil for an unknown kind, which no room has.
func (k Kind) Policy() *Policy { return policies[k] }
