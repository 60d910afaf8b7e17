package lobby

import (
	"maps"

	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/web/shared"
	"github.com/canfield-race/canfield/hub/model"
)

func newParty(c *shared.Call) error {
	host, err := c.NewHost()
	if err != nil {
		return err
	}
	code, err := c.Parties.Create(c.Context(), host, "", party.Settings{Options: chosen(c, nil)}, nil)
	if err != nil {
		return err
	}
	return c.Redirect("/p/" + code)
}

func newRace(c *shared.Call, host string) (string, error) { return newRoom(c, host, nil) }

func newPractice(c *shared.Call, host string) (string, error) {
	return newRoom(c, host, race.Request{"seats": 1, "countdown": 0, "timeLimit": nil, "listed": nil, "closing": nil})
}

func newBotRace(c *shared.Call, host string) (string, error) {
	return newRoom(c, host, race.Request{"seats": 2}, c.FormValue("level"))
}

func newRoom(c *shared.Call, host string, fixed race.Request, bots ...string) (string, error) {
	options, err := chosen(c, fixed).Options()
	if err != nil {
		return "", err
	}
	return c.Matchmaker.Create(c.Context(), host, options, bots...)
}

func newQuickRace(c *shared.Call, player string) (string, error) {
	options, err := chosen(c, nil).Options()
	if err != nil {
		return "", err
	}
	return c.QuickRaces.Seat(c.Context(), player, options.Variant)
}

// chosen has the options of the lobby's form, but for some that are fixed.
func chosen(c *shared.Call, fixed race.Request) race.Request {
	q := race.Request(model.FromForm(c.PostForm))
	maps.Copy(q, fixed)
	return q
}
