package web

import (
	"context"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

type roomPages struct {
	find  roomFinder
	after afterwards
	chat  bool
}

// room takes no seat: its script asks for one. So a chat app that fetches the
// link for a preview does not join.
func (p roomPages) room(c *call) error { return p.atOwnPath(c, false) }

func (p roomPages) watch(c *call) error { return p.atOwnPath(c, true) }

func (p roomPages) atOwnPath(c *call, watch bool) error {
	view, err := p.find.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	path := "/r/" + view.Code
	if watch {
		path += "/watch"
	}
	if party := view.Party(view.Access); party != "" && !watch && !view.Phase.Over() {
		path = "/p/" + party
	}
	if c.URL.Path != path {
		return c.redirect(path)
	}
	room, err := p.after.value(c, view)
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.RoomPage(c.site(), room, views.Frame{Origin: c.origin, Watch: watch, Chat: p.chat}))
}

func (p roomPages) inviteQR(c *call) error {
	room, _, err := p.find.inPath(c)
	if err != nil {
		return err
	}
	return c.qr("/r/" + room.Code)
}

// roomPart is an audience.Page.
type roomPart struct{ frame views.Frame }

func (p roomPart) Render(view visibility.View) string {
	return rendered(views.RoomPart(roomValue(view), p.frame))
}

func rendered(part templ.Component) string {
	var html strings.Builder
	_ = part.Render(context.Background(), &html) // only its writer could fail
	return html.String()
}
