package web

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/views"
)

type partyPages struct {
	find  partyFinder
	rooms roomFinder
	clubs clubTables
	chat  bool
}

// page joins nobody: its script does. So a chat app that fetches the link for a preview does not.
func (p partyPages) page(c *call) error {
	view, err := p.find.view(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	if path := "/p/" + view.Code; c.URL.Path != path {
		return c.redirect(path)
	}
	var round *views.Room
	if view.Current != nil {
		room, err := p.rooms.view(c, view.Room)
		if err != nil {
			return err
		}
		round = new(roomValue(room))
	}
	value := partyValue(view)
	club, err := p.clubs.today(c, view.Snapshot)
	if value.Club = &club; err != nil {
		return err
	}
	return c.html(http.StatusOK, views.PartyPage(c.site(), value, round, views.Frame{Origin: c.origin, InParty: true, Chat: p.chat}))
}

func (p partyPages) inviteQR(c *call) error {
	found, err := p.find.byCode(c, c.PathValue("code"))
	if err != nil {
		return err
	}
	return c.qr("/p/" + found.Code)
}

// partyPart is a partyaudience.Page.
type partyPart struct{ frame views.Frame }

func (p partyPart) Render(view parties.View) string {
	return rendered(views.PartyPart(partyValue(view), p.frame))
}

func partyValue(view parties.View) views.Party {
	m := view.Message()
	p := views.Party{
		Code: m.Code, Name: m.Name, GivenName: view.Name, You: view.Player, Member: view.Member(view.Player) != nil, Barred: m.Barred, Locked: m.Locked,
		Host: m.Host, HostName: view.Names(m.Host), Owner: view.Host, OwnerName: view.Names(view.Host),
		Options: optionsValue(m.Options), Size: len(m.Members), Rounds: m.Rounds, SetRounds: view.Rounds, Round: m.Round,
		Crowned: view.Stage == party.Crowned, Champion: m.Champion, NewSeriesOpensAt: m.NewSeriesOpensAt, Now: m.Now, UsedAt: view.UsedAt,
		Removed: values(m.Removed, personValue), Champions: values(m.Champions, personValue),
	}
	if view.Current != nil {
		p.Room, p.Begun = m.Room, view.Current.StartsAt != 0 && !view.Current.Phase.Over()
	}
	for _, s := range view.Standings() {
		standing := views.Standing{Person: personValue(view.Shown(s.Member)), Place: s.Place, Points: s.Points, Firsts: s.Firsts}
		if standing.Colour, standing.Gone = s.Colour, view.Member(s.Player) == nil; standing.Gone {
			standing.Colour = -1
		}
		if len(view.Results) > 0 {
			standing.Last = lastRoundValue(view.Results[len(view.Results)-1], s.Player)
		}
		p.Standings = append(p.Standings, standing)
	}
	for _, result := range view.Results {
		round := views.PastRound{Room: result.Room}
		if winner := result.Winner(); winner != nil {
			round.Winner = personValue(view.Shown(winner.Member))
		}
		p.Past = append(p.Past, round)
	}
	return p
}

func lastRoundValue(result party.Result, player string) views.RoundPart {
	racer := result.Racer(player)
	if racer == nil {
		return views.RoundPart{}
	}
	return views.RoundPart{Place: racer.Place, Points: result.Points(*racer), Cards: racer.Cards, HeadStart: racer.Given, Milli: racer.Milli, Won: racer.Won, Reason: string(racer.Reason)}
}

func personValue(m protocol.Member) views.Person {
	return views.Person{Player: m.Player, Name: m.Name, Kind: m.Kind, Bot: m.Bot, HeadStart: views.HeadStart{Cards: m.HeadStart.Cards, Hints: m.HeadStart.Hints}}
}
