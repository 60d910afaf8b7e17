package parties

import (
	"cmp"
	"context"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

// closedStay lets every node hear that a party is closed before its log goes.
const closedStay = time.Minute

func (ps *Parties) updateExpiry(ctx context.Context, p *party.State) error {
	switch {
	case p.Stage == party.Closed:
		return cmp.Or(ps.with.Store.Delete(ctx, nameKey(p.Code)), ps.with.Chat.Delete(ctx, p.Code), ps.used.Remove(ctx, p.Code),
			ps.trash.Add(ctx, p.Code, p.LastAt+closedStay.Milliseconds()))
	case p.Tried:
		return cmp.Or(ps.used.Add(ctx, p.Code, p.UsedAt), ps.trash.Remove(ctx, p.Code))
	}
	return ps.trash.Add(ctx, p.Code, p.UsedAt+p.Lifetime(ps.with.Retention).Milliseconds())
}

// expire closes a party that nobody uses, and deletes a closed one. It counts only the time for which the service has run.
func (ps *Parties) expire(ctx context.Context, code string) (again int64, err error) {
	state, _, err := ps.logs.read(ctx, code)
	stay := state.Lifetime(ps.with.Retention)
	switch {
	case err != nil || state.Stage == "":
		return schedule.Done, err
	case state.Stage == party.Closed:
		return schedule.Done, ps.logs.replicas.Delete(ctx, code)
	case stay == 0:
		return schedule.Done, nil
	case !ps.with.Lease.Lasted(state.UsedAt, stay):
		return ps.with.Lease.After(state.UsedAt, stay), nil
	case state.Tried:
		if played, err := ps.with.LastDaily(ctx, state.People()...); err != nil || (played != 0 && !ps.with.Lease.Lasted(played, stay)) {
			return ps.with.Lease.After(played, stay), err
		}
	}
	return schedule.Done, ps.logs.decide(ctx, code, func(p *party.Party, _ int64) (*party.Event, error) {
		if p.UsedAt != state.UsedAt { // someone came just then
			return nil, nil
		}
		return p.Close()
	})
}
