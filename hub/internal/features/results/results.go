// Package results writes what follows from a room, and removes it again.
// Every step is idempotent, so a crash between two neither loses nor doubles one.
package results

import (
	"context"
	"errors"

	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/features/lobby"
	"github.com/canfield-race/canfield/hub/internal/features/review"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	live "github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// finishedSet has every finished room, scored by when its retention began.
const finishedSet = "finished"

// Keeper is safe for concurrent use.
type Keeper struct {
	Store    store.Store
	Rooms    *live.Rooms
	Players  account.Directory
	Listed   lobby.List
	Daily    *daily.Service
	History  history.Book
	Reviewer *review.Reviewer
}

// Follow brings the lists in line with a room, and counts its results.
func (k *Keeper) Follow(ctx context.Context, room visibility.Scene) error {
	var lists []lobby.List
	if room.Options.Listed {
		lists = append(lists, k.Listed)
	}
	if room.Kind == race.Daily && room.Dealt() {
		lists = append(lists, k.Daily.Playing())
	}
	for _, seat := range room.Seats {
		if seat.Human() {
			lists = append(lists, k.History.Current(seat.Player))
		}
	}
	for _, list := range lists {
		if err := list.Update(ctx, room); err != nil {
			return err
		}
	}
	if room.Phase != race.Finished {
		return nil
	}
	for _, seat := range room.Seats {
		if err := k.count(ctx, room.Room, seat); err != nil {
			return err
		}
	}
	// A daily room is the proof that its attempt is used, so it stays until its day closes.
	return k.Store.Add(ctx, finishedSet, store.Member{Name: room.Code, Score: max(room.OverAt, room.Deal.PublicAt)})
}

// count records a person's result. Bots and ghosts have none.
func (k *Keeper) count(ctx context.Context, room *race.Room, seat *race.Seat) error {
	if !seat.Human() {
		return nil
	}
	found, err := k.Players.Find(ctx, seat.Player)
	who := found[seat.Player]
	if who == nil {
		return err
	}
	// History comes first: it is how a deletion finds the leaderboard entry.
	if err := k.History.Record(ctx, room, seat); err != nil || room.Kind != race.Daily || who.Banned || seat.Reason == race.Closed {
		return err
	}
	return k.Daily.Enrol(ctx, daily.KeyOf(room), seat.Player, seat.Peak())
}

// Purge deletes the rooms that finished before a time. Players' results and
// the leaderboards stay.
func (k *Keeper) Purge(ctx context.Context, finishedBefore int64) error {
	return k.Rooms.Sweep(ctx, finishedSet, finishedBefore-1, func(ctx context.Context, code string) error {
		if err := errors.Join(k.Reviewer.Forget(ctx, code), k.Rooms.Delete(ctx, code)); err != nil {
			return err
		}
		return k.Store.Remove(ctx, finishedSet, code)
	})
}

// Erase deletes a player's data. Their moves stay in the rooms that they
// played in, under no name.
func (k *Keeper) Erase(ctx context.Context, id string) error {
	left, err := k.leaveRooms(ctx, id)
	if err != nil {
		return err
	}
	games, err := k.History.Games(ctx, id)
	if err != nil {
		return err
	}
	for _, game := range games {
		if game.Day == "" {
			continue
		}
		if _, err := k.Daily.Strike(ctx, daily.Key{Day: daily.Day(game.Day), Variant: game.Variant}, id); err != nil {
			return err
		}
	}
	if err := k.History.Erase(ctx, id); err != nil {
		return err
	}
	if err := k.Players.Delete(ctx, id); err != nil { // last, so that after a failure they can ask again
		return err
	}
	k.refresh(ctx, left)
	return nil
}

// currentRooms is how many of a player's unfinished rooms are read at a time.
const currentRooms = 12

// Unfinished gives the newest rooms in which a player has yet to finish.
func (k *Keeper) Unfinished(ctx context.Context, id string) ([]views.Room, error) {
	rooms, _, err := k.History.Current(id).Page(ctx, k.Rooms, id, 0, currentRooms)
	return rooms, err
}

func (k *Keeper) leaveRooms(ctx context.Context, id string) (left []views.Room, err error) {
	leave := func(r *race.Room) (*race.Event, error) {
		if r.Kind == race.Daily && r.Phase == race.Waiting {
			return r.Close()
		}
		return r.Leave(id)
	}
	for {
		rooms, err := k.Unfinished(ctx, id)
		if err != nil || len(rooms) == 0 {
			return left, err
		}
		for _, room := range rooms {
			if err := k.Rooms.Do(ctx, room.Code, leave); err != nil {
				return nil, err
			}
		}
		left = append(left, rooms...)
	}
}

// PlayerChanged tells a player's rooms of a new name or a revoked token. It
// only hurries them: each reads its players again before long.
func (k *Keeper) PlayerChanged(ctx context.Context, id string) {
	rooms, _ := k.Unfinished(ctx, id)
	k.refresh(ctx, rooms)
}

func (k *Keeper) refresh(ctx context.Context, rooms []views.Room) {
	for _, room := range rooms {
		_ = k.Rooms.Refresh(ctx, room.Code)
	}
}
