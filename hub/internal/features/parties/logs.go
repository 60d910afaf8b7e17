package parties

import (
	"context"
	"errors"

	"github.com/canfield-race/canfield/hub/internal/plumbing/replica"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
)

const logPrefix = "party/"

// decision gives the event that a request calls for. It may run more than once.
type decision func(p *party.Party, now int64) (*party.Event, error)

// logs are the parties' replicas.
type logs struct {
	store    store.Store
	replicas *replica.Set[*machine]
}

func (l logs) create(ctx context.Context, created *party.Event) error {
	r := l.replicas.Hold(created.Code)
	defer r.Release()
	return r.Decide(ctx, func(m *machine, now int64) ([]byte, error) {
		if m.state.Version > 0 {
			return nil, nil
		}
		return m.state.Encode(created, now)
	})
}

// decide returns once what follows from the event has been tried.
func (l logs) decide(ctx context.Context, code string, request decision) error {
	r := l.replicas.Hold(code)
	defer r.Release()
	return r.Decide(ctx, request.encoded)
}

// submit is decide for a party's or a room's publication, which must not wait for the party's.
func (l logs) submit(ctx context.Context, code string, request decision) error {
	r := l.replicas.Hold(code)
	defer r.Release()
	if err := r.Submit(ctx, request.encoded); !errors.Is(err, ErrNoParty) {
		return err
	}
	return nil
}

func (request decision) encoded(m *machine, now int64) ([]byte, error) {
	if !m.state.Exists() {
		return nil, ErrNoParty
	}
	event, refused := request(m.state, now)
	if event == nil {
		return nil, refused
	}
	return m.state.Encode(event, now)
}

// read gives a party's state, closed or not, and the time.
func (l logs) read(ctx context.Context, code string) (state party.State, now int64, err error) {
	r := l.replicas.Hold(code)
	defer r.Release()
	err = r.Read(ctx, func(m *machine, at int64) error {
		state, now = m.state.State, at
		return nil
	})
	return state, now, err
}

// announce tells a party's watchers of a change that is not in its log.
func (l logs) announce(ctx context.Context, code string) error {
	return l.store.Publish(ctx, logPrefix+code, "changed")
}
