package views

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

func (p Party) path() string { return "/p/" + p.Code }

func (p Party) hosting() bool { return p.Member && (p.You == p.Host || p.You == p.Owner) }

func (p Party) ownIndex() int {
	return slices.IndexFunc(p.Standings, func(s Standing) bool { return s.Player == p.You })
}

// invitesFirst reports whether inviting is what the viewer does next.
func (p Party) invitesFirst() bool {
	return p.Member && !p.Locked && (p.Size == 1 || (len(p.Past)+len(p.Champions) == 0 && p.hosting()))
}

// tonight reports whether the party has been in use in the last hours.
func (p Party) tonight() bool { return p.Now-p.UsedAt < (3 * time.Hour).Milliseconds() }

// progress says how far the series has come.
func (p Party) progress() string {
	switch {
	case p.Crowned:
		return "After " + count(len(p.Past), "round")
	case p.Rounds != 0:
		return fmt.Sprintf("Round %d of %d", p.Round, p.Rounds)
	}
	return fmt.Sprint("Round ", p.Round)
}

// subject is a person as the subject of a sentence.
func (p Party) subject(who Person) string {
	if who.Player == p.You {
		return "You"
	}
	return who.labelled()
}

func (p Party) lastRoundHeadline() string {
	switch winner := p.Past[len(p.Past)-1].Winner; {
	case winner.Player == "":
		return fmt.Sprintf("Round %d was a draw", len(p.Past))
	case slices.ContainsFunc(p.Standings, func(s Standing) bool { return s.Player == winner.Player }):
		return fmt.Sprintf("%s won round %d", p.subject(winner), len(p.Past))
	}
	return fmt.Sprintf("Round %d was won by a player since removed", len(p.Past))
}

// ownLastRound is "" for someone who had no part in it.
func (p Party) ownLastRound() string {
	i := p.ownIndex()
	if i < 0 || p.Standings[i].Last.Place == 0 {
		return ""
	}
	last := p.Standings[i].Last
	return strings.TrimSpace(fmt.Sprintf("%s You came %s, for %s.", Seat{Reason: last.Reason}.whyStopped(), ordinal(last.Place), count(last.Points, "point")))
}

func (p Party) championHeadline() string {
	switch p.Champion {
	case "":
		return "No champion this time"
	case p.You:
		return "You are the champion!"
	}
	return p.Standings[0].labelled() + " is the champion"
}

// championWhy gives the points, and the rule that broke a tie.
func (p Party) championWhy() string {
	if p.Champion == "" {
		return "Nobody played a card home after the deal."
	}
	first := p.Standings[0]
	points := count(first.Points, "point")
	switch {
	case len(p.Standings) == 1 || p.Standings[1].Points < first.Points:
		return "With " + points + " from " + count(len(p.Past), "round") + "."
	case p.Standings[1].Firsts < first.Firsts:
		return "Level with " + p.Standings[1].labelled() + " on " + points + ", and first in more rounds."
	}
	return "Level with " + p.Standings[1].labelled() + " on " + points + " and on first places. The latest round in which they differed decides, and if none did, who joined first."
}

func (part RoundPart) summary() string {
	how := fmt.Sprint(" with ", part.Cards)
	switch {
	case part.Place == 0:
		return "did not play"
	case part.Won:
		how = " in " + timeTaken(part.Milli)
	case part.HeadStart > 0:
		how += fmt.Sprint("+", part.HeadStart, " home")
	default:
		how += " home"
	}
	return fmt.Sprintf("+%d: %s%s", part.Points, ordinal(part.Place), how)
}
