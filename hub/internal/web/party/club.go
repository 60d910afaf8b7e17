package party

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	pages "github.com/canfield-race/canfield/views/party"
)

func leaderboard(c *shared.Call, p *parties.Snapshot) error {
	challenge, err := shared.ChallengeInPath(c)
	if err != nil {
		return err
	}
	board, err := c.Clubs.Board(c.Context(), p, challenge.Key)
	if err != nil {
		return err
	}
	return shared.AnswerBoard(c, challenge, board)
}

func inClub(handle func(*shared.Call, *pages.Club) error) shared.Handler {
	return func(c *shared.Call) error {
		p, err := shared.FindParty(c, c.PathValue("code"), c.Parties.Look)
		if err != nil {
			return err
		}
		club, err := clubToday(c, p)
		if err != nil {
			return err
		}
		return handle(c, club)
	}
}

func clubPage(status int, typed, problem string) shared.Handler {
	return inClub(func(c *shared.Call, club *pages.Club) error {
		return c.HTML(status, pages.ClubPage(c.Site(), club, typed, problem))
	})
}

func clubDoor(c *shared.Call, p *parties.Snapshot) error {
	shown, _, err := shared.ShowParty(c, p)
	if err != nil {
		return err
	}
	return c.HTML(http.StatusOK, pages.ClubDoor(c.Site(), &pages.Club{Party: shown}, "", ""))
}

// createClub gives a second tap, or a second try, the club that nobody has joined yet.
func createClub(c *shared.Call) error {
	host, err := c.NewHost()
	if err != nil {
		return err
	}
	own, err := c.Parties.Of(c.Context(), host)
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
			code, err = found.Code, c.Parties.Rename(c.Context(), found.Code, host, name)
		}
	}
	if code == "" {
		code, err = c.Parties.Create(c.Context(), host, name, party.Settings{}, nil)
	}
	if err != nil {
		return err
	}
	return c.Redirect("/p/" + code + "/daily")
}

// joinClub takes the name that the others will know the caller by, too.
func joinClub(c *shared.Call) error {
	player, err := c.Actor()
	if typed := c.FormValue("name"); err == nil && typed != "" {
		_, err = c.Rename(c.Context(), player, typed)
		if refusal.Is(err, refusal.BadRequest) {
			status, refused := c.Explain(err)
			return clubPage(status, typed, refused.Text)(c)
		}
	}
	if err != nil {
		return err
	}
	code, err := changeMember(c, c.Parties.Join)
	if err != nil {
		return err
	}
	return c.Redirect("/p/" + code + "/daily")
}
