// Package lobby is the front page, and the rules.
package lobby

import (
	"maps"
	"net/url"
	"time"

	"github.com/canfield-race/canfield/hub/model"
)

// Lobby is the front page.
type Lobby struct {
	Rooms []*model.Room
	// Defaults fill the options in, but for the goal, which depends on the button.
	Defaults model.Options
	// Current and Parties are the visitor's own.
	Current []*model.Room
	Parties []*model.Party
	// Typed is a refused form's content, and Errors the refusal, by form: "start" or "code".
	Typed  url.Values
	Errors map[string]string
}

func (l Lobby) options() url.Values {
	chosen := l.Defaults.Form()
	chosen.Del("goal")
	maps.Copy(chosen, l.Typed)
	return chosen
}

// tonight is the visitor's party that has been in use in the last hours, or nil.
func (l Lobby) tonight() *model.Party {
	if len(l.Parties) == 0 || l.Parties[0].Now-l.Parties[0].UsedAt >= (3*time.Hour).Milliseconds() {
		return nil
	}
	return l.Parties[0]
}

// isOpen reports whether a room can be joined, and not only watched.
func isOpen(r *model.Room) bool {
	return r.Barred == "" || (r.Party != "" && r.Phase == model.Waiting && r.FreeSeats() > 0)
}
