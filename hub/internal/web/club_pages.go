package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/views"
)

// clubPages is the routes of a party as a club, which meets in the daily.
type clubPages struct {
	tables  clubTables
	parties partyAPI
}

func clubPath(code string) string { return "/p/" + code + "/daily" }

func (p clubPages) leaderboard(c *call) error {
	found, err := p.tables.find.look(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	challenge, err := p.tables.daily.inPath(c)
	if err != nil {
		return err
	}
	board, err := p.tables.clubs.Board(c.Context(), found, challenge.Key)
	if err != nil {
		return err
	}
	return p.tables.daily.answer(c, challenge, board)
}

func (p clubPages) inPath(c *call) (views.Club, error) {
	found, err := p.tables.find.look(c, c.PathValue("code"))
	if err != nil {
		return views.Club{}, err
	}
	return p.tables.today(c, found)
}

func (p clubPages) page(c *call) error { return p.show(c, http.StatusOK, "", "") }

func (p clubPages) show(c *call, status int, typed, problem string) error {
	club, err := p.inPath(c)
	if err != nil {
		return err
	}
	return c.html(status, views.ClubPage(c.site(), club, typed, problem))
}

func (p clubPages) part(c *call) error {
	club, err := p.inPath(c)
	if err != nil {
		return err
	}
	return c.html(http.StatusOK, views.ClubPart(club))
}

// create gives a second tap, or a second try, the club that nobody has joined yet.
func (p clubPages) create(c *call) error {
	host, err := p.parties.identity.host(c)
	if err != nil {
		return err
	}
	own, err := p.parties.parties.Of(c.Context(), host)
	if err != nil {
		return err
	}
	name, err := parties.CleanName(c.FormValue("club"))
	if err != nil {
		return err
	}
	code := ""
	for _, found := range own {
		if !found.Tried && !found.Locked && code == "" && (found.Name == "" || found.Name == name) {
			code, err = found.Code, p.parties.parties.Rename(c.Context(), found.Code, host, name)
		}
	}
	if code == "" {
		code, err = p.parties.parties.Create(c.Context(), host, name, party.Settings{}, nil)
	}
	if err != nil {
		return err
	}
	return c.redirect(clubPath(code))
}

// join takes the name that the others will know the caller by, too.
func (p clubPages) join(c *call) error {
	player, err := p.parties.identity.actor(c)
	if typed := c.FormValue("name"); err == nil && typed != "" {
		_, err = p.parties.identity.rename(c.Context(), player, typed)
		if refusal.Is(err, refusal.BadRequest) {
			status, refused := c.explain(err)
			return p.show(c, status, typed, refused.Text)
		}
	}
	if err != nil {
		return err
	}
	code, err := p.parties.change(c, p.parties.parties.Join)
	if err != nil {
		return err
	}
	return c.redirect(clubPath(code))
}
