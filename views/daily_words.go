package views

import (
	"fmt"
	"strings"
	"time"

	"github.com/canfield-race/canfield/rules"
)

func parseDay(day string) time.Time {
	date, _ := time.Parse(time.DateOnly, day) // the hub's days are valid
	return date
}

func longDate(day string) string { return parseDay(day).Format("Monday 2 January 2006") }

// which is the part of a path that names a day's challenge. Today has no date
// in it, so that its page moves on at midnight.
func (d Daily) which(variant rules.Variant, day string) string {
	if day == d.Today {
		return string(variant)
	}
	return string(variant) + "/" + day
}

func (d Daily) link(variant rules.Variant, day string) string {
	return "/daily/" + d.which(variant, day)
}

func (d Daily) pageLink(skip int) string {
	return fmt.Sprintf("%s?cursor=%d#leaderboard", d.link(d.Variant, d.Day), max(skip, 0))
}

func (d Daily) partLink(player string) string {
	return fmt.Sprintf("/parts/daily/%s?cursor=%d&player=%s", d.which(d.Variant, d.Day), d.Skip, player)
}

func (d Daily) challenge(variant rules.Variant) Challenge {
	for _, c := range d.Challenges {
		if c.Variant == variant {
			return c
		}
	}
	return Challenge{}
}

// mayWatch reports whether the viewer has played the deal of an attempt.
func (d Daily) mayWatch(room Room) bool {
	own := d.challenge(room.Options.Variant).Attempt
	return room.Day == d.Day && own != nil && own.Phase == "finished"
}

func (d Daily) untilNext() string {
	seconds := max(d.NextAt-d.Now, 0) / 1000
	switch {
	case seconds >= 3600:
		return fmt.Sprintf("%d h %d min", seconds/3600, seconds/60%60)
	case seconds >= 60:
		return fmt.Sprintf("%d min", seconds/60)
	}
	return fmt.Sprintf("%d s", seconds)
}

func (d Daily) firstOfMonth() time.Time {
	date := parseDay(d.Day)
	return date.AddDate(0, 0, 1-date.Day())
}

// month has the days of the month shown, after a "" for each weekday before its first.
func (d Daily) month() []string {
	first := d.firstOfMonth()
	days := make([]string, (first.Weekday()+6)%7)
	for date := first; date.Month() == first.Month(); date = date.AddDate(0, 0, 1) {
		days = append(days, date.Format(time.DateOnly))
	}
	return days
}

func (d Daily) dayState(day string) string {
	switch won, played := d.Days[day]; {
	case won:
		return "won"
	case played:
		return "played"
	}
	return ""
}

func blurb(variant rules.Variant) string {
	return map[rules.Variant]string{
		rules.Double: "Two decks, three cards a turn.", rules.Canfield: "One deck, three cards a turn.", rules.CanfieldEasy: "One deck, one card a turn.",
	}[variant]
}

// shareText tells how a game went, and nothing of its cards.
func shareText(room Room, seat Seat, origin string) string {
	const squares = 8
	cards := room.Options.goal()
	filled := min(seat.credit(), cards) * squares / cards
	outcome := fmt.Sprintf("%d of %d cards home", seat.Best, cards)
	if seat.Status == "won" {
		outcome = fmt.Sprintf("Won in %s, %s", timeTaken(seat.Milli), count(seat.N, "move"))
	}
	title, link := gameTitle(room.Options.Variant, cards%room.Options.Variant.Cards()), fmt.Sprintf("Race my run: %s%s/ghost/%d", origin, room.path(), seat.Seat)
	if room.daily() {
		title, link = "daily "+room.Day+" · "+title, origin+"/daily"
	}
	return fmt.Sprintf("Canfield Race · %s\n%s%s %s\n%s", title, strings.Repeat("🟩", filled), strings.Repeat("⬜", squares-filled), outcome, link)
}
