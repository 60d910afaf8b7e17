package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

func (s *Server) frame(c *call, watch bool) views.Frame {
	return views.Frame{Origin: c.origin, Watch: watch, Chat: !s.NoChat}
}

// roomPage takes no seat: its script asks for one. So a chat app that fetches
// the link for a preview does not join.
func (s *Server) roomPage(c *call) error { return s.showRoom(c, false) }

func (s *Server) watchPage(c *call) error { return s.showRoom(c, true) }

func (s *Server) showRoom(c *call, watch bool) error {
	room, err := s.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	path := "/r/" + room.Code
	if watch {
		path += "/watch"
	}
	if c.URL.Path != path {
		return c.redirect(path)
	}
	if err := s.welcome(c); err != nil && !watch { // watching needs no player
		return err
	}
	return c.html(http.StatusOK, views.RoomPage(c.site(), room, s.frame(c, watch)))
}

// finishedRoom is the path's room, if check lets the caller see its games.
func (s *Server) finishedRoom(c *call, check func(visibility.Scene, visibility.Viewer) (*race.Seat, error)) (view views.Room, err error) {
	err = s.look(c, c.PathValue("code"), func(room visibility.Scene, viewer visibility.Viewer) error {
		view = room.View(viewer)
		_, err := check(room, viewer)
		return err
	})
	return view, err
}

func (s *Server) replayPage(c *call) error {
	room, err := s.finishedRoom(c, func(room visibility.Scene, viewer visibility.Viewer) (*race.Seat, error) {
		return room.Replayable(viewer, room.Host)
	})
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.ReplayPage(c.site(), room))
}

func (s *Server) ghostPage(c *call) error {
	room, err := s.finishedRoom(c, func(room visibility.Scene, _ visibility.Viewer) (*race.Seat, error) { return room.PublicRun(c.seat()) })
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.GhostPage(c.site(), room, c.seat()))
}

// tvPage shows the best live race, or waits for one.
func (s *Server) tvPage(c *call) error {
	listed, err := s.listedRooms()
	if err != nil {
		return err
	}
	for _, best := range slices.SortedStableFunc(slices.Values(listed), func(a, b views.Room) int { return cmp.Compare(appeal(b), appeal(a)) }) {
		if appeal(best) == 0 {
			break
		}
		room, err := s.view(c, best.Code)
		if err != nil {
			return err
		}
		if appeal(room) > 0 { // the list may be a moment old
			return c.html(http.StatusOK, views.RoomPage(c.site(), room, s.frame(c, true)))
		}
	}
	return c.html(http.StatusOK, views.NoTVPage(c.site()))
}

// appeal rates a race to watch: people playing, far along and close together.
// It is 0 for one whose cards cannot be watched.
func appeal(room views.Room) int {
	var bests []int
	people := 0
	for _, seat := range room.Seats {
		bests = append(bests, 100*seat.Best/room.Options.Variant.Cards())
		if seat.Kind == string(race.Human) && seat.Status == string(race.Playing) && seat.Connected {
			people++
		}
	}
	if people == 0 || room.Options.Watch != race.WatchOpen {
		return 0
	}
	slices.Sort(bests)
	runnerUp := 0 // high only if the race is both far along and close
	if len(bests) > 1 {
		runnerUp = bests[len(bests)-2]
	}
	return 100*min(people, 2) + runnerUp + people
}
