package views

import (
	"fmt"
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
	link := fmt.Sprintf("/parts/daily/%s?cursor=%d&player=%s", d.which(d.Variant, d.Day), d.Skip, player)
	if d.Used {
		link += "&used=yes"
	}
	return link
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

// closesAt is when a day's seeds become public.
func closesAt(day string) int64 { return parseDay(day).Add(24*time.Hour + 30*time.Minute).UnixMilli() }

// usedNote says why Play did nothing, and what can be played instead. It is "" once that is no longer so.
func (d Daily) usedNote() string {
	if own := d.challenge(d.Variant).Attempt; !d.Used || own == nil || own.Phase != "finished" {
		return ""
	}
	var open []string
	for _, c := range d.Challenges {
		if c.Attempt == nil || c.Attempt.Phase != "finished" {
			open = append(open, "“"+c.Variant.Title()+"”")
		}
	}
	note := "You have already used today’s attempt at " + d.Variant.Title() + ". "
	if len(open) == 0 {
		return note + "That was the last of the three."
	}
	return note + "You can still play " + listed(open, len(open)) + "."
}

func timeLeft(milli int64) string {
	seconds := max(milli, 0) / 1000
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

func (c Challenge) standing() string {
	if c.Entry.Scripted {
		return "Scripted, so not ranked,"
	}
	return placeOf(c.Entry.Place, c.Count)
}
