package live

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
)

const (
	// refreshEvery makes up for lost notes, and for changes made outside the room.
	refreshEvery = 30 * time.Second
	// recountDelay lets someone who is about to join do so before they count as
	// watching. Each socket adds a millisecond, as each is told the new count.
	recountDelay = 300 * time.Millisecond

	maxWatchingNodes = 1000
)

// SignedOut is why a socket is closed whose player was deleted, banned or signed out.
const SignedOut = "this player is no longer signed in here"

// surroundings is what a room shows that is not in its log. A node that
// changes any of it publishes a note, and the others read it again.
type surroundings struct {
	players     map[string]*account.Player
	chat        []chatLine
	refreshedAt int64

	watching      int   // on all nodes
	watchingHere  int   // as last stored
	audienceSince int64 // when the audience first changed since that, or 0
}

// watchingSet has each node that has spectators of the room, scored by their number.
func (r *room) watchingSet() string { return "watching/" + r.code }

// Refresh has every node read a room's players, chat and spectators again.
func (rs *Rooms) Refresh(ctx context.Context, code string) error {
	return rs.Store.Publish(ctx, logName(code), "refresh")
}

func (r *room) tellOtherNodes(ctx context.Context) error { return r.rooms.Refresh(ctx, r.code) }

func (r *room) tendSurroundings(ctx context.Context) error {
	now := r.rooms.Lease.Now()
	if r.recountAt() <= now {
		if err := r.storeWatchingHere(ctx); err != nil {
			return err
		}
	}
	if now-r.refreshedAt < refreshEvery.Milliseconds() {
		return nil
	}
	return r.refreshSurroundings(ctx)
}

func (r *room) refreshSurroundings(ctx context.Context) error {
	r.refreshedAt = 0
	chat, err := store.GetJSON[[]chatLine](ctx, r.rooms.Store, chatKey(r.code))
	if err != nil {
		return err
	}
	if err := r.showChat(ctx, chat[0]); err != nil {
		return err
	}
	if err := r.refreshWatching(ctx); err != nil {
		return err
	}
	r.refreshedAt = r.rooms.Lease.Now()
	return nil
}

// shownPlayers are those whose names the room shows.
func (r *room) shownPlayers() []string {
	ids := slices.Clone(r.state.Awaited)
	for _, seat := range r.state.Seats {
		if seat.Level == "" {
			ids = append(ids, seat.Player)
		}
	}
	for _, line := range r.chat {
		if !slices.Contains(ids, line.Player) {
			ids = append(ids, line.Player)
		}
	}
	return ids
}

func (r *room) refreshPlayers(ctx context.Context) error {
	players, err := r.rooms.players.Find(ctx, r.shownPlayers()...)
	if err != nil {
		return err
	}
	renamed := false
	for id, before := range r.players {
		now, shown := players[id]
		renamed = renamed || (shown && account.NameOf(now) != account.NameOf(before))
	}
	if r.players = players; renamed {
		r.announceRoom()
	}
	for s := range r.sessions {
		if p, shown := players[s.Player]; shown && (!p.Accepts(s.Caller.Credential) || p.Banned) {
			s.Conn.Close(socket.Abuse, SignedOut)
		}
	}
	return nil
}

// meetNewPlayers reads the names that an event has brought into the room.
func (r *room) meetNewPlayers(ctx context.Context) {
	unmet := slices.DeleteFunc(r.shownPlayers(), func(id string) bool { _, met := r.players[id]; return met })
	if len(unmet) == 0 {
		return
	}
	found, err := r.rooms.players.Find(ctx, unmet...)
	if r.players == nil {
		r.players = map[string]*account.Player{}
	}
	for _, id := range unmet {
		if r.players[id] = found[id]; err != nil {
			r.players[id], r.refreshedAt = &account.Player{ID: id, Name: "…"}, 0
		}
	}
}

// noteName takes a player's name from a fresher read than the room's.
func (r *room) noteName(ctx context.Context, fresh *account.Player) {
	if fresh == nil {
		return
	}
	if known, shown := r.players[fresh.ID]; shown && account.NameOf(known) != fresh.Name {
		r.players[fresh.ID] = fresh
		r.announceRoom()
		_ = r.tellOtherNodes(ctx) // they refresh before long anyway
	}
}

func (r *room) audienceChanged() {
	if r.audienceSince == 0 {
		r.audienceSince = r.rooms.Lease.Now()
	}
}

// recountAt is when the spectators are next counted.
func (r *room) recountAt() int64 {
	if r.audienceSince == 0 {
		return math.MaxInt64
	}
	return r.audienceSince + recountDelay.Milliseconds() + int64(len(r.sessions))
}

func (r *room) storeWatchingHere(ctx context.Context) (err error) {
	count := 0
	for s := range r.sessions {
		if r.seatOf(s) < 0 {
			count++
		}
	}
	switch node := r.rooms.Lease.Node; count {
	case r.watchingHere:
		r.audienceSince = 0
		return nil
	case 0:
		err = r.rooms.Store.Remove(ctx, r.watchingSet(), node)
	default:
		err = r.rooms.Store.Add(ctx, r.watchingSet(), store.Member{Name: node, Score: int64(count)})
	}
	if err != nil {
		return err
	}
	r.watchingHere, r.audienceSince, r.refreshedAt = count, 0, 0
	return r.tellOtherNodes(ctx)
}

func (r *room) refreshWatching(ctx context.Context) error {
	nodes, err := r.rooms.Store.Range(ctx, r.watchingSet(), 0, maxWatchingNodes)
	if err != nil {
		return err
	}
	total, here, dead := 0, 0, []string(nil)
	for _, node := range nodes {
		switch alive, err := r.rooms.Lease.Alive(ctx, node.Name); {
		case err != nil:
			return err
		case !alive:
			dead = append(dead, node.Name)
			continue
		case node.Name == r.rooms.Lease.Node:
			here = int(node.Score)
		}
		total += int(node.Score)
	}
	if here != r.watchingHere { // another node took this one for dead
		r.watchingHere = here
		r.audienceChanged()
	}
	if total != r.watching {
		r.watching = total
		text := protocol.Encode(protocol.Watching{Count: total})
		for s := range r.sessions {
			s.Conn.SendNewest(watchingKey, text)
		}
	}
	return r.rooms.Store.Remove(ctx, r.watchingSet(), dead...)
}
