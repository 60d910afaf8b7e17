package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/views"
)

// currentGames are the caller's games in progress.
func (s *Server) currentGames(c *call) ([]views.Room, error) {
	rooms, err := s.Unfinished(c.Context(), c.caller.ID)
	return slices.DeleteFunc(rooms, func(room views.Room) bool { return room.Phase == string(race.Waiting) }), err
}

func (s *Server) mePage(c *call) error {
	if err := s.welcome(c); err != nil {
		return err
	}
	return s.showMe(c, http.StatusOK, views.Me{})
}

func (s *Server) showMe(c *call, status int, me views.Me) error {
	games, err := s.History.Games(c.Context(), c.caller.ID)
	if err != nil {
		return err
	}
	if me.Skip, err = c.skip(); err != nil {
		return err
	}
	if me.Current, err = s.currentGames(c); err != nil {
		return err
	}
	me.Totals, me.Streak = history.Totals(games), history.Streak(history.Dailies(games), s.Daily.Today())
	me.Linked, me.Devices, me.More = me.Link != "" || c.caller.Link != "", len(c.caller.Tokens), len(games) > me.Skip+views.GamesPage
	for _, game := range games[min(me.Skip, len(games)):min(me.Skip+views.GamesPage, len(games))] {
		me.Games = append(me.Games, views.Game(game))
	}
	return c.html(status, views.MePage(c.site(), me))
}

// ownForm is the route of a form that changes the caller's own data. Even a
// banned player may use those.
func (s *Server) ownForm(handle handler) handler {
	return func(c *call) error {
		if err := s.welcome(c); err != nil {
			return err
		}
		if err := c.readForm(); err != nil {
			return err
		}
		return handle(c)
	}
}

// rename is the form's route on the lobby and on one's own page.
func (s *Server) rename(back string, showAgain func(c *call, err error) error) handler {
	return s.ownForm(func(c *call) error {
		id, err := c.player()
		if err == nil {
			_, err = s.Players.Rename(c.Context(), id, c.FormValue("name"))
		}
		if _, refused := refusal.Of(err); refused {
			return showAgain(c, err)
		} else if err != nil {
			return err
		}
		s.PlayerChanged(c.Context(), id)
		return c.redirect(back)
	})
}

func (s *Server) backToMe(c *call, err error) error {
	status, refused := c.explain(err)
	return s.showMe(c, status, views.Me{TypedName: c.FormValue("name"), NameError: refused.Sentence()})
}

func (s *Server) makeLink(c *call) error {
	token, err := s.Players.NewLink(c.Context(), c.caller.ID)
	if err != nil {
		return err
	}
	// A fragment is never sent, so the token is in no server's or proxy's log.
	return s.showMe(c, http.StatusOK, views.Me{Link: c.origin + "/link#" + token})
}

func (s *Server) revokeLink(c *call) error {
	if err := s.Players.Revoke(c.Context(), c.caller); err != nil {
		return err
	}
	s.PlayerChanged(c.Context(), c.caller.ID)
	return c.redirect("/me#devices")
}

func (s *Server) linkPage(c *call) error { return c.html(http.StatusOK, views.LinkPage(c.site())) }

func (s *Server) redeemLink(c *call) error {
	if err := c.readForm(); err != nil {
		return err
	}
	link := c.FormValue("link")
	token, err := s.Players.Redeem(c.Context(), strings.Trim(link[strings.LastIndex(link, "#")+1:], " \t\r\n.,)>"))
	if err != nil {
		return err
	}
	c.setCookie(token)
	return c.redirect("/me")
}

func (s *Server) deleteFromPage(c *call) error {
	if err := s.Erase(c.Context(), c.caller.ID); err != nil {
		return err
	}
	c.setCookie("")
	c.caller.Player = nil
	return c.html(http.StatusOK, views.ProblemPage(c.site(), views.Problem{
		Title: "Your data is deleted", Message: "Your name, results and leaderboard entries are gone. If you play again, you start as a new guest.",
	}))
}
