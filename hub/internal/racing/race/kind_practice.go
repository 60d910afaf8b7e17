package race

import (
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
)

// practice is a game for one, which waits for its player.
var practice = friends.override(func(p *policy) {
	p.Traits = model.Traits{Solo: true, Casual: true}
	p.applies = func(s *Setup) bool { return s.Kind == model.Practice }
	p.full = refusal.New(refusal.RoomFull, "refusal.room.othersPractice")
	p.amongFriends, p.queues = false, false
	p.racingAway, p.idleLimit = 0, 30*24*time.Hour
})
