// Package party is the routes of a party: its API, its page, its socket and its club.
package party

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/plumbing/limits"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	pages "github.com/canfield-race/canfield/views/party"
)

// Routes adds those of parties, which are clubs too.
func Routes(m *shared.Mux) {
	visit, look := m.Parties.Visit, m.Parties.Look
	m.API("POST /api/v1/parties", create)
	m.API("GET /api/v1/parties/{code}", func(c *shared.Call) error { return answer(c, http.StatusOK, c.PathValue("code")) })
	m.API("POST /api/v1/parties/{code}/members", join)
	m.API("DELETE /api/v1/parties/{code}/members/me", leave)
	m.API("POST /api/v1/parties/{code}/claims", claim)
	m.API("GET /api/v1/parties/{code}/daily/{variant}/{date...}", shared.InParty(look, leaderboard))
	m.Socket("GET /api/v1/parties/{code}/ws", shared.InParty(visit, connect))

	m.Page("GET /p/{code}", shared.InParty(visit, page))
	m.Page("GET /p/{code}/{$}", shared.InParty(visit, page))
	m.HTML("GET /p/{code}/qr.svg", shared.InParty(visit, func(c *shared.Call, p *parties.Snapshot) error { return c.QR("/p/" + p.Code) }))

	m.Form("POST /new/club", createClub)
	m.Page("GET /p/{code}/daily", clubPage(http.StatusOK, "", ""))
	m.Form("POST /p/{code}/daily", joinClub)
	m.HTML("GET /parts/club/{code}", inClub(func(c *shared.Call, club *pages.Club) error { return c.HTML(http.StatusOK, pages.ClubPart(club)) }))
	m.HTML("GET /parts/club/{code}/door", shared.InParty(look, clubDoor))
}

func answer(c *shared.Call, status int, code string) error {
	p, err := shared.FindParty(c, code, c.Parties.Visit)
	if err != nil {
		return err
	}
	shown, _, err := shared.ShowParty(c, p)
	if err != nil {
		return err
	}
	return c.JSON(status, json.RawMessage(protocol.Encode(protocol.Party{Party: *shown})))
}

func create(c *shared.Call) error {
	host, err := c.NewHost()
	if err != nil {
		return err
	}
	var body struct {
		Name    string             `json:"name"`
		Rounds  *int               `json:"rounds"`
		Options shared.RoomRequest `json:"options"`
	}
	if err := c.ReadJSON(&body); err != nil {
		return err
	}
	code, err := c.Parties.Create(c.Context(), host, body.Name, party.Settings{Options: body.Options.Request, Rounds: body.Rounds}, body.Options.Bots)
	if err != nil {
		return err
	}
	c.W.Header().Set("Location", "/api/v1/parties/"+code)
	return answer(c, http.StatusCreated, code)
}

func join(c *shared.Call) error {
	code, err := changeMember(c, c.Parties.Join)
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, code)
}

func leave(c *shared.Call) error {
	_, err := changeMember(c, c.Parties.Leave)
	if err == nil {
		c.W.WriteHeader(http.StatusNoContent)
	}
	return err
}

func claim(c *shared.Call) error {
	var body struct {
		Player string `json:"player"`
	}
	if err := c.ReadJSON(&body); err != nil {
		return err
	}
	code, err := changeMember(c, func(ctx context.Context, code, player string) error {
		return c.Parties.Claim(ctx, code, player, body.Player)
	})
	if err != nil {
		return err
	}
	return answer(c, http.StatusAccepted, code)
}

func changeMember(c *shared.Call, change func(ctx context.Context, code, player string) error) (code string, err error) {
	player, err := c.Actor()
	if err != nil {
		return "", err
	}
	found, err := shared.FindParty(c, c.PathValue("code"), c.Parties.Look)
	if err != nil {
		return "", err
	}
	if err := c.Meter.Bucket(limits.Changes, shared.Within(found.Code, c.Client)).Take(); err != nil {
		return "", err
	}
	return found.Code, change(c.Context(), found.Code, player)
}

// page makes nobody a visitor: its script does. So a chat app that fetches the link for a preview is none.
func page(c *shared.Call, p *parties.Snapshot) error {
	if path := "/p/" + p.Code; c.URL.Path != path {
		return c.Redirect(path)
	}
	round, err := shared.RoundOf(c, p)
	if err != nil {
		return err
	}
	club, err := clubToday(c, p)
	if err != nil {
		return err
	}
	return c.HTML(http.StatusOK, pages.Page(c.Site(), club.Party, round, club, !c.NoChat))
}
