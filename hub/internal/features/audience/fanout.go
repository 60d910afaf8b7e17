package audience

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/socket"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// fanout is a room's rooms.Observer. It only decides who gets what: costly
// messages are made later, outside the room's lock, and each of them once.
type fanout struct {
	profiles *profileCache
	// opensAt is when the sessions may see more although the room has not changed, or 0.
	opensAt atomic.Int64

	// mu is taken inside the room's lock, and never held while the store is asked.
	mu       sync.Mutex
	sessions broadcast.Group[*Session]
	named    []string // the players whose names the room shows
	places   []int    // as pages last had them
	pace     *pace
}

// admit is called under the room's lock.
func (f *fanout) admit(s *Session, room *visibility.Snapshot) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.opensAt.CompareAndSwap(0, room.OpensAt())
	f.sessions.Add(s)
	f.pace.pages = f.pace.pages || s.page != nil
	f.show(s, f.update(room))
}

func (f *fanout) remove(s *Session) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.sessions.Remove(s)
}

// Moved answers the seat's own sockets first, and the crowd last.
func (f *fanout) Moved(game *visibility.Game) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, s := range f.sessions.Front() {
		if s.access.Load().Owns(game.Seat()) {
			s.showGame(game)
		}
	}
	if f.pace.holds() {
		f.pace.moved[game.Seat()] = true
		return
	}
	flooded := f.pace.pages && f.pace.holdsMove(game.Seat())
	for s := range f.sessions.All() {
		if !s.access.Load().Owns(game.Seat()) && (s.page == nil || !flooded) {
			s.showGame(game)
		}
	}
}

func (f *fanout) Released(game *visibility.Game) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.pace.holds() {
		f.pace.released[game.Seat()] = true
		return
	}
	for s := range f.sessions.All() {
		if access := s.access.Load(); access.SeesFairly() && !access.Owns(game.Seat()) {
			s.showGame(game)
		}
	}
}

func (f *fanout) Ranked(standings []race.Standing) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if slices.EqualFunc(standings, f.places, func(s race.Standing, place int) bool { return s.Place == place }) {
		return
	}
	f.places = f.places[:0]
	for _, standing := range standings {
		f.places = append(f.places, standing.Place)
	}
	if f.pace.holds() {
		f.pace.ranked = true
		return
	}
	var message []byte
	for s := range f.sessions.All() {
		if s.page == nil {
			continue
		}
		if message == nil {
			message = standingsMessage(standings)
		}
		s.out.SendNewest(standingsKey, message)
	}
}

var standingsKey = broadcast.Key{Topic: "standings"}

func standingsMessage(standings []race.Standing) []byte {
	places := map[int]int{}
	for _, standing := range standings {
		places[standing.Number] = standing.Place
	}
	return protocol.Encode(protocol.Standings{Places: places})
}

func (f *fanout) Changed(room *visibility.Snapshot) {
	f.showAll(room, func(s *Session, u *update) {
		now := concernsOf(room, room.Access(s.viewer), s.viewer.Player)
		if (s.shown == now && f.pace.holds()) || (s.page != nil && s.shown.urgent == now.urgent && f.pace.holdsRoom(s)) {
			s.behind = true
		} else {
			f.show(s, u)
		}
	})
}

// changedBeside shows a change that is in no log, such as a new name. Any session may skip to the newest.
func (f *fanout) changedBeside(room *visibility.Snapshot) {
	f.showAll(room, func(s *Session, u *update) {
		if s.shown.access.Value() == room.Access(s.viewer) && f.pace.holdsRoom(s) {
			s.behind = true
		} else {
			f.show(s, u)
		}
	})
}

func (f *fanout) Reset(room *visibility.Snapshot) {
	reset := protocol.Encode(protocol.Reset{})
	f.showAll(room, func(s *Session, u *update) {
		s.out.Send(reset)
		s.access.Store(new(visibility.Access))
		s.boards.held = nil
		f.show(s, u)
		s.listener.StartOver()
	})
}

// Gone sends everyone away. They learn why when they reconnect.
func (f *fanout) Gone() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for s := range f.sessions.All() {
		s.out.Close(socket.TryAgain, "the room is not available")
	}
}

func (f *fanout) showAll(room *visibility.Snapshot, show func(*Session, *update)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.opensAt.Store(room.OpensAt())
	u := f.update(room)
	f.places = f.places[:0]
	for s := range f.sessions.All() {
		show(s, u)
	}
}

// show sends a session the room, and the games of which it may now see more, or
// less, than before.
func (f *fanout) show(s *Session, u *update) {
	access := u.room.Access(s.viewer)
	before := *s.access.Swap(&access)
	if access.Seated() {
		f.sessions.Promote(s)
	}
	s.showRoom(u)
	for _, game := range u.games {
		if access.Differs(before, game.Seat()) {
			s.showGame(game)
		}
	}
	s.member.SetWatching(!access.Seated() && !s.viewer.TV)
	s.listener.Hear(access.Hearing())
}

// concerned keeps the players whom the room names, or who have a socket in it.
func (f *fanout) concerned(players []string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	keep := map[string]bool{}
	for _, id := range f.named {
		keep[id] = true
	}
	for s := range f.sessions.All() {
		keep[s.viewer.Player] = true
	}
	return slices.DeleteFunc(players, func(id string) bool { return !keep[id] })
}

// signOut closes the sockets that have outlived their tokens, among some players'.
func (f *fanout) signOut(players account.Players) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for s := range f.sessions.All() {
		if p, read := players[s.viewer.Player]; read && (!p.TakesToken(s.token) || p.Banned) {
			s.out.Close(socket.Abuse, protocol.CloseReason(SignedOut, s.page != nil))
		}
	}
}
