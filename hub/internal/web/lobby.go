package web

import (
	"context"
	"net/http"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/ongoing"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/views"
)

const lobbyRooms = 24

// newListedRooms shares the newest of the listed rooms.
func newListedRooms(c Config, show presenter) *recent[[]views.Room] {
	return newRecent(c, func(ctx context.Context) ([]views.Room, error) {
		rooms, _, err := c.Lobby.Page(ctx, 0, lobbyRooms)
		if err != nil {
			return nil, err
		}
		return show.rows(ctx, rooms, "")
	})
}

// ongoingGames is the "Still playing" list of several pages.
type ongoingGames struct {
	ongoing *ongoing.Ongoing
	show    presenter
}

func (g ongoingGames) of(c *call) ([]views.Room, error) {
	rooms, err := g.ongoing.Of(c.Context(), c.caller.ID)
	if err != nil {
		return nil, err
	}
	// Nobody else waits in a room for one, and a party stands for its round.
	unneeded := func(room *visibility.Snapshot) bool {
		return room.Phase == race.Waiting && (room.Options.Seats == 1 || room.Round != nil)
	}
	return g.show.rows(c.Context(), slices.DeleteFunc(rooms, unneeded), c.caller.ID)
}

type lobbyPages struct {
	find     roomFinder
	parties  partyFinder
	listed   *recent[[]views.Room]
	games    ongoingGames
	identity identity
}

func (p lobbyPages) page(c *call) error { return p.show(c, http.StatusOK, views.Lobby{}) }

func (p lobbyPages) show(c *call, status int, lobby views.Lobby) (err error) {
	if lobby.Rooms, err = p.listed.get(); err != nil {
		return err
	}
	if lobby.Current, err = p.games.of(c); err != nil {
		return err
	}
	if lobby.Parties, err = p.parties.own(c); err != nil {
		return err
	}
	return c.html(status, views.LobbyPage(c.site(), lobby))
}

// explain shows a handler's refusal beside the lobby's form that it is about,
// with what was typed still there.
func (p lobbyPages) explain(form string, handle handler) handler {
	return func(c *call) error {
		err := handle(c)
		if _, refused := refusal.Of(err); !refused {
			return err
		}
		status, refused := c.explain(err)
		return p.show(c, status, views.Lobby{Typed: c.Form, Errors: map[string]string{form: refused.Text}})
	}
}

func (p lobbyPages) racesPart(c *call) error {
	rooms, err := p.listed.get()
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.RacesPart(rooms))
}

// join leads to the room or the party whose code is in a typed text, or to its big screen. A
// private link gets its own page at once, since a redirect would carry its token.
func (p lobbyPages) join(c *call) error {
	if err := c.readForm(); err != nil {
		return err
	}
	if token := account.FindToken(c.FormValue("code")); token != "" {
		return c.html(http.StatusOK, views.FilledLinkPage(linkSite(c), views.TypedLink{Typed: c.linkTo(token)}))
	}
	codes, err := roomcode.Find(c.FormValue("code"))
	if err != nil {
		return meterGuess(p.find.meter, c, "", err, false)
	}
	for _, code := range codes {
		path, err := "/p/"+code, error(nil)
		if _, err = p.parties.parties.Look(c.Context(), code); err == nil {
			_, err = p.parties.byCode(c, code)
		} else if refusal.Is(err, refusal.NotFound) {
			path = "/r/" + code
			_, _, err = p.find.byCode(c, code)
		}
		if c.FormValue("on") == "tv" {
			path += "/tv"
		}
		if err == nil {
			return c.redirect(path)
		} else if !refusal.Is(err, refusal.NotFound) {
			return err
		}
	}
	return refusal.ForPrograms(refusal.NotFound, "there is no room or party with the code %s: it was mistyped, or it has expired", codes[0])
}

func (p lobbyPages) rename(c *call) error { return renameFromForm(c, p.identity, "/") }

func renameFromForm(c *call, who identity, back string) error {
	id, err := c.player()
	if err == nil {
		_, err = who.rename(c.Context(), id, c.FormValue("name"))
	}
	if err != nil {
		return err
	}
	return c.redirect(back)
}

func rulesPage(c *call) error { return c.html(http.StatusOK, views.RulesPage(c.site())) }

func lessonPart(c *call) error {
	variant, err := c.variant()
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.LessonPart(variant))
}
