package parties

import (
	"cmp"
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/internal/people/chat"
	"github.com/canfield-race/canfield/hub/internal/plumbing/lease"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

// closedStay lets every node hear that a party is closed before its log goes.
const closedStay = time.Minute

// expiry closes the parties that nobody uses, and deletes the closed ones.
type expiry struct {
	logs      logs
	names     names
	chat      *chat.Chat
	lastDaily func(ctx context.Context, players ...string) (int64, error)
	lease     *lease.Lease
	retention time.Duration
	// trash has the closed and the untried by when they go, and used all others by their last use.
	trash, used schedule.Schedule
}

func newExpiry(c Config, l logs, n names) expiry {
	e := expiry{
		l, n, c.Chat, c.LastDaily, c.Lease, c.Retention,
		schedule.Schedule{Store: c.Store, Name: "party-trash"}, schedule.Schedule{Store: c.Store, Name: "party-used", Delay: c.Retention},
	}
	c.Sweeper.Add(e.trash, e.expire)
	if c.Retention > 0 {
		c.Sweeper.Add(e.used, e.expire)
	}
	return e
}

func (e expiry) update(ctx context.Context, p *party.State) error {
	switch {
	case p.Stage == party.Closed:
		return cmp.Or(e.names.set(ctx, p.Code, ""), e.chat.Delete(ctx, p.Code), e.used.Remove(ctx, p.Code),
			e.trash.Add(ctx, p.Code, p.LastAt+closedStay.Milliseconds()))
	case p.Tried:
		return cmp.Or(e.used.Add(ctx, p.Code, p.UsedAt), e.trash.Remove(ctx, p.Code))
	}
	return e.trash.Add(ctx, p.Code, p.UsedAt+p.Stay(e.retention).Milliseconds())
}

// expire counts only the time for which the service has run.
func (e expiry) expire(ctx context.Context, code string) (again int64, err error) {
	state, _, err := e.logs.read(ctx, code)
	stay := state.Stay(e.retention)
	switch {
	case err != nil || state.Stage == "":
		return schedule.Done, err
	case state.Stage == party.Closed:
		return schedule.Done, e.logs.replicas.Delete(ctx, code)
	case stay == 0:
		return schedule.Done, nil
	case !e.lease.Lasted(state.UsedAt, stay):
		return e.lease.After(state.UsedAt, stay), nil
	case state.Tried:
		if played, err := e.lastDaily(ctx, state.People()...); err != nil || (played != 0 && !e.lease.Lasted(played, stay)) {
			return e.lease.After(played, stay), err
		}
	}
	return schedule.Done, e.logs.decide(ctx, code, func(p *party.Party, _ int64) (*party.Event, error) {
		if p.UsedAt != state.UsedAt { // someone came just then
			return nil, nil
		}
		return p.Close()
	})
}
