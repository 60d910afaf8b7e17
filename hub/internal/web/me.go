package web

import (
	"errors"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views"
)

// mePages is a player's own page, and its forms.
type mePages struct {
	identity identity
	careers  careers
	accounts *account.Accounts
	ratings  *ratings.Ratings
	now      func() int64
}

func (p mePages) page(c *call) error {
	var me views.Me
	// The address of a new link's page holds no secret, and shows the link for as
	// long as it works, to the device that made it.
	if salt := c.URL.Query().Get("link"); salt != "" {
		if salt == c.caller.LinkSalt {
			me.Link = c.privateLink()
		}
		me.LinkChanged = me.Link == ""
	}
	return p.show(c, http.StatusOK, me)
}

func (c *call) privateLink() string {
	if token := c.caller.LinkToken(); token != "" {
		return c.linkTo(token)
	}
	return ""
}

func (p mePages) show(c *call, status int, me views.Me) (err error) {
	if me.Skip, err = c.skip(); err != nil {
		return err
	}
	career, current, err := p.careers.of(c)
	if err != nil {
		return err
	}
	games, next, err := p.careers.history.Page(c.Context(), c.caller.ID, me.Skip, views.GamesPage)
	if err == nil {
		err = p.addRatings(c, &me)
	}
	if err != nil {
		return err
	}
	for _, length := range career.Lengths {
		me.Totals, me.Trends = append(me.Totals, totalsValue(length.Totals)), append(me.Trends, trendValue(length))
	}
	me.Streak, _ = career.Streak.At(p.now())
	me.Current, me.Games, me.More, me.Bot = current, values(games, gameValue), next != 0, race.IsBot(c.caller.ID)
	me.Linked, me.LinkID, me.Devices = c.caller.Link != "", c.caller.LinkSalt, c.caller.Devices()
	return c.html(status, views.MePage(c.site(), me))
}

func (p mePages) addRatings(c *call, me *views.Me) error {
	cards, err := p.ratings.Find(c.Context(), c.caller.ID)
	if err != nil {
		return err
	}
	rivalry, err := p.ratings.Rivalry(c.Context(), c.caller.ID)
	if err != nil {
		return err
	}
	for _, variant := range rules.Variants() {
		if shown := cards[c.caller.ID].Shown(variant); shown.Games > 0 {
			trend := values(rivalry.Trends[variant], func(p ratings.Point) views.Mark { return views.Mark{At: p.At, Value: int64(p.Rating)} })
			me.Ratings = append(me.Ratings, views.OwnRating{Variant: variant, Rating: *ratingValue(&shown), Trend: trend})
		}
	}
	ids := values(rivalry.Rivals, func(r ratings.Rival) string { return r.Player })
	players, err := p.accounts.Find(c.Context(), ids...)
	names := visibility.Names(players.Name).ToldApart(ids)
	for _, rival := range rivalry.Rivals {
		if players[rival.Player] != nil {
			me.Rivals = append(me.Rivals, views.Rival{Name: names(rival.Player), Ahead: rival.Ahead, Behind: rival.Behind, Level: rival.Level})
		}
	}
	return err
}

func (p mePages) rename(c *call) error {
	err := renameFromForm(c, p.identity, "/me")
	if _, refused := refusal.Of(err); !refused {
		return err
	}
	status, refused := c.explain(err)
	return p.show(c, status, views.Me{TypedName: c.FormValue("name"), NameError: refused.Text})
}

// makeLink leads a browser to a page that is safe to reload. A program, which
// does not say which link it replaces, gets that page at once.
func (p mePages) makeLink(c *call) (err error) {
	replaced, fromPage := c.PostForm.Get("replaces"), c.PostForm.Has("replaces")
	if !fromPage {
		replaced = c.caller.LinkSalt
	}
	if c.caller, err = p.accounts.NewLink(c.Context(), c.caller, replaced); err != nil {
		return err
	}
	if fromPage {
		return c.redirect("/me?link=" + c.caller.LinkSalt + "#devices")
	}
	return p.show(c, http.StatusOK, views.Me{Link: c.privateLink()})
}

func (p mePages) revoke(c *call) error {
	if err := p.accounts.Revoke(c.Context(), c.caller); err != nil {
		return err
	}
	return c.redirect("/me#devices")
}

// erase answers a second tap, or a reload, as it did the first.
func (p mePages) erase(c *call) error {
	err := p.identity.ownForm(func(c *call) error {
		if c.proof == noProof {
			return errNoCookie
		}
		if err := p.accounts.Erase(c.Context(), c.caller.ID); err != nil {
			return err
		}
		p.identity.become(c, account.Caller{})
		return nil
	})(c)
	// If the browser has become another player, "your data" would mean theirs.
	if err != nil && (!errors.Is(err, errErased) || c.caller.Stored) {
		return err
	}
	return c.html(http.StatusOK, views.ProblemPage(c.site(), views.Problem{
		Title: "Your data is deleted", Message: "Your name, results, ratings and chat are gone from this site. If you play again, you start as a new guest.",
	}))
}
