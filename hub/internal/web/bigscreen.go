package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

// The pages that a big screen's sockets name: a room's, and a party's or its round's.
const (
	roomScreen  = "tv"
	partyScreen = "party-tv"
)

// onBigScreen has a request be nobody's, whatever its cookie, and see only what racers may.
func (c *call) onBigScreen() { c.caller, c.bigScreen = account.Caller{}, true }

// onOverlay reports whether a page, or the page of a socket, is for a public stream.
func (c *call) onOverlay() bool { return c.URL.Query().Has("overlay") }

// bigScreens is "Show on a TV".
type bigScreens struct {
	rooms   roomFinder
	parties partyFinder
}

func (b bigScreens) room(c *call) error {
	c.onBigScreen()
	view, err := b.rooms.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	return b.show(c, views.BigScreen{Room: new(roomValue(view))})
}

func (b bigScreens) party(c *call) error {
	c.onBigScreen()
	party, err := b.parties.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	screen := views.BigScreen{Party: new(partyValue(party))}
	if party.Current != nil {
		round, err := b.rooms.view(c, party.Room)
		if err != nil {
			return err
		}
		screen.Room = new(roomValue(round))
	}
	return b.show(c, screen)
}

func (bigScreens) show(c *call, screen views.BigScreen) error {
	screen.Overlay = c.onOverlay()
	return c.html(http.StatusOK, views.BigScreenPage(c.site(), screen))
}

// bigScreenRoom is an audience.Page.
type bigScreenRoom struct{ frame views.Frame }

func (p bigScreenRoom) Render(view visibility.View) string {
	return rendered(views.BigScreenRoom(roomValue(view), p.frame))
}

// bigScreenParty is a partyaudience.Page.
type bigScreenParty struct{ frame views.Frame }

func (p bigScreenParty) Render(view parties.View) string {
	return rendered(views.BigScreenParty(partyValue(view), p.frame))
}
