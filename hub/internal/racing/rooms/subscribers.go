package rooms

import (
	"context"

	"github.com/canfield-race/canfield/hub/model"
)

// Subscribers are the features that rooms have consequences for.
//
// Each is called outside the room's lock, in the order that they were added, and
// before whoever caused the change is sent the room. After an error or a crash all are
// called again, on any node, until all succeed. So they must be idempotent, and
// must not read or change the room that they are told of.
type Subscribers struct {
	changed  []func(context.Context, Change) error
	finished []func(context.Context, *model.Room) error
	deleted  []func(context.Context, string) error
}

// Change is a room after one or more events that were not just moves.
type Change struct {
	Room *model.Room
	// Before is the room as the subscribers last had it from this node. It is nil
	// when they must take nothing as written, as at first and at the end. They
	// may have had later ones from other nodes, so skip a write only for what cannot
	// change and change back unseen.
	Before *model.Room
}

// OnChanged subscribes to "a room changed", from its making until it is over.
func (s *Subscribers) OnChanged(subscriber func(context.Context, Change) error) {
	s.changed = append(s.changed, subscriber)
}

// OnFinished subscribes to "a race finished", which follows its last change. A
// failover can undo a finish, and the race then finishes again.
func (s *Subscribers) OnFinished(subscriber func(context.Context, *model.Room) error) {
	s.finished = append(s.finished, subscriber)
}

// OnDeleted subscribes to "a room is about to be deleted".
func (s *Subscribers) OnDeleted(subscriber func(ctx context.Context, code string) error) {
	s.deleted = append(s.deleted, subscriber)
}

func (s *Subscribers) publish(ctx context.Context, change Change) error {
	for _, subscriber := range s.changed {
		if err := subscriber(ctx, change); err != nil {
			return err
		}
	}
	if change.Room.Phase != model.Finished {
		return nil
	}
	for _, subscriber := range s.finished {
		if err := subscriber(ctx, change.Room); err != nil {
			return err
		}
	}
	return nil
}
