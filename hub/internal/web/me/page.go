package me

import (
	"errors"
	"net/http"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/history"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/rules"
	pages "github.com/canfield-race/canfield/views/me"
	layout "github.com/canfield-race/canfield/views/shared"
)

func page(c *shared.Call) error {
	if id := c.URL.Query().Get("pairing"); id != "" {
		return showPairing(c, id, pages.PairingPage)
	}
	var me pages.Me
	// The address of a new link's page holds no secret, and shows the link for as
	// long as it works, to the device that made it.
	if salt := c.URL.Query().Get("link"); salt != "" {
		if salt == c.Caller.LinkSalt {
			me.Link = privateLink(c)
		}
		me.LinkChanged = me.Link == ""
	}
	return show(c, http.StatusOK, me)
}

func show(c *shared.Call, status int, me pages.Me) (err error) {
	if me.Skip, err = c.Skip(); err != nil {
		return err
	}
	career, current, err := shared.Career(c)
	if err != nil {
		return err
	}
	games, next, err := c.History.Page(c.Context(), c.Caller.ID, me.Skip, pages.GamesPage)
	if err == nil {
		err = addRatings(c, &me)
	}
	if err != nil {
		return err
	}
	games = slices.DeleteFunc(games, func(game model.Game) bool { return !history.Counts(game) })
	me.Streak, _ = career.Streak.At(c.Now())
	me.Lengths, me.Current, me.Games, me.More = career.Lengths, current, games, next != 0
	me.Linked, me.LinkID, me.Devices = c.Caller.Link != "", c.Caller.LinkSalt, devices(c.Caller)
	return c.HTML(status, pages.Page(c.Site(), me))
}

func addRatings(c *shared.Call, me *pages.Me) error {
	cards, err := c.Ratings.Find(c.Context(), c.Caller.ID)
	if err != nil {
		return err
	}
	rivalry, err := c.Ratings.Rivalry(c.Context(), c.Caller.ID)
	if err != nil {
		return err
	}
	for _, variant := range rules.Variants() {
		if shown := cards[c.Caller.ID].Shown(variant); shown.Games > 0 {
			rating := pages.Rating{Rating: shown, Variant: variant}
			for _, point := range rivalry.Trends[variant] {
				rating.Trend = append(rating.Trend, pages.Mark{At: point.At, Value: int64(point.Rating)})
			}
			me.Ratings = append(me.Ratings, rating)
		}
	}
	ids := rivalry.Players()
	players, err := c.Accounts.Find(c.Context(), ids...)
	names := visibility.TellApart(ids, players.Name)
	for _, rival := range rivalry.Rivals {
		if players[rival.Player] != nil {
			me.Rivals = append(me.Rivals, pages.Rival{Name: names.Of(c.Context(), rival.Player), Ahead: rival.Ahead, Behind: rival.Behind, Level: rival.Level})
		}
	}
	return err
}

// eraseFromForm answers a second tap, or a reload, as it did the first.
func eraseFromForm(c *shared.Call) error {
	err := c.AcceptForm()
	if err == nil {
		err = shared.OwnData(eraseCaller)(c)
	}
	// If the browser holds another player, "your data" would mean theirs.
	if err != nil && (!errors.Is(err, shared.ErrErased) || slices.ContainsFunc(c.Held, account.Caller.HasActed)) {
		return err
	}
	return sayDone(c, "me.deleted")
}

// sayDone is the page after a player has gone from the browser.
func sayDone(c *shared.Call, message string) error {
	c.ActForBrowser()
	text := words.T(c.Context(), message+".text")
	if c.Caller.HasActed() {
		text = words.T(c.Context(), "me.nowPlaying", "name", words.Isolate(c.Caller.Name))
	}
	return c.HTML(http.StatusOK, layout.ProblemPage(c.Site(), layout.Problem{Title: words.T(c.Context(), message+".title"), Text: text}))
}

func eraseCaller(c *shared.Call) error {
	if !c.HasProof() {
		return shared.ErrNoCookie
	}
	err := c.Accounts.Erase(c.Context(), c.Caller.ID)
	if err == nil {
		c.Forget(c.Caller.ID)
	}
	return err
}
