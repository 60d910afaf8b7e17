package web

import (
	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// look shows the room with a typed code, and who the caller is to it. A client
// that has guessed too often is shown only rooms in which it has a seat.
func (s *Server) look(c *call, typed string, use func(visibility.Scene, visibility.Viewer) error) error {
	guesses := s.Meter.Bucket(limits.WrongCodes, c.client)
	code, err := roomcode.Parse(typed)
	if err == nil {
		err = s.lookAs(c, code, func(room visibility.Scene, viewer visibility.Viewer) error {
			if err := guesses.Check(); err != nil && room.SeatOf(viewer.Player) == nil {
				return err
			}
			return use(room, viewer)
		})
	}
	if refusal.Is(err, refusal.NotFound) {
		if limited := guesses.Take(); limited != nil {
			return limited
		}
	}
	return err
}

func (s *Server) lookAs(c *call, code string, use func(visibility.Scene, visibility.Viewer) error) error {
	viewer := visibility.Viewer{Player: c.viewerID()}
	var challenge *daily.Key
	err := s.Rooms.Look(c.Context(), code, func(room visibility.Scene) error {
		if viewer.Player != "" && visibility.SpoilsDaily(room.Room, viewer, room.Now) {
			challenge = new(daily.KeyOf(room.Room))
			return nil
		}
		return use(room, viewer)
	})
	if challenge == nil {
		return err
	}
	// The viewer's own attempt is another room, so it is read between two looks.
	if viewer.PlayedDaily, err = s.Daily.Played(c.Context(), *challenge, viewer.Player); err != nil {
		return err
	}
	return s.Rooms.Look(c.Context(), code, func(room visibility.Scene) error { return use(room, viewer) })
}

// view is the room with a typed code, as the caller may see it.
func (s *Server) view(c *call, typed string) (view views.Room, err error) {
	err = s.look(c, typed, func(room visibility.Scene, viewer visibility.Viewer) error {
		view = room.View(viewer)
		return nil
	})
	return view, err
}
