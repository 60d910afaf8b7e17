package views

import (
	"fmt"
	"slices"

	"github.com/canfield-race/canfield/rules"
)

// Club is how a party's members stand in the daily on a Day, and in its week. Days are as in Daily.
type Club struct {
	Code, Name string
	// These are as in Party.
	You, Barred    string
	Member, Locked bool
	Size           int

	Day, Today, Monday string
	Now, WeekEndsAt    int64
	// Boards has each variant in which a member has a result.
	Boards []ClubBoard
	// Playing are in the middle of an attempt, and Absent have made none.
	Playing, Absent []Person
	// Week has those with points, and Winners the earlier weeks', the latest first.
	Week    []Standing
	Winners []WeekWinner
}

// ClubBoard is a day's leaderboard of one variant, among a party's members.
type ClubBoard struct {
	Variant rules.Variant
	Entries []Entry
}

// WeekWinner had the most points in the week from a Monday.
type WeekWinner struct {
	Person
	Monday string
	Points int
	// Leads is set while someone is still playing for that week.
	Leads bool
}

func (c Club) path() string { return "/p/" + c.Code + "/daily" }

func (c Club) isOwn(p Person) bool { return p.Player == c.You }

func (c Club) hasYetToPlay() bool {
	return c.Day == c.Today && (slices.ContainsFunc(c.Absent, c.isOwn) || slices.ContainsFunc(c.Playing, c.isOwn))
}

// inUse reports whether there is anything to see.
func (c Club) inUse() bool { return len(c.Week)+len(c.Boards)+len(c.Playing) > 0 }

func (c Club) names(people []Person) string {
	var names []string
	for _, p := range people {
		if c.isOwn(p) {
			names = slices.Insert(names, 0, "you")
		} else {
			names = append(names, p.labelled())
		}
	}
	return listed(names, manyPeople)
}

func (c Club) dayTitle() string {
	if c.Day == c.Today {
		return "Today"
	}
	return parseDay(c.Day).Format("Monday 2 January")
}

func (c Club) weekTitle() string {
	if c.Now < c.WeekEndsAt {
		return "This week"
	}
	return weekDates(c.Monday)
}

// weekDates is such as "28 Dec 2026 to 3 Jan 2027", with no month or year said twice.
func weekDates(monday string) string {
	first, layout := parseDay(monday), "2"
	last := first.AddDate(0, 0, 6)
	if first.Year() != last.Year() {
		layout = "2 Jan 2006"
	} else if first.Month() != last.Month() {
		layout = "2 Jan"
	}
	return first.Format(layout) + " to " + last.Format("2 Jan 2006")
}

func (w WeekWinner) words() string {
	if w.Leads {
		return fmt.Sprintf("%s leads last week with %s. Its last games are ending.", w.labelled(), count(w.Points, "point"))
	}
	return fmt.Sprintf("%s won the week of %s, with %s.", w.labelled(), weekDates(w.Monday), count(w.Points, "point"))
}

// board has the members' results on one deal.
func (c Club) board(variant rules.Variant) []Entry {
	if at := slices.IndexFunc(c.Boards, func(b ClubBoard) bool { return b.Variant == variant }); at >= 0 {
		return c.Boards[at].Entries
	}
	return nil
}

// ownRank is such as "2nd of 3", or "" for a viewer with no place or no company.
func (c Club) ownRank(variant rules.Variant) string {
	people := slices.DeleteFunc(slices.Clone(c.board(variant)), func(e Entry) bool { return e.Scripted })
	own := slices.IndexFunc(people, func(e Entry) bool { return e.Player == c.You })
	if own < 0 || c.Size < 2 {
		return ""
	}
	return placeOf(people[own].Place, len(people))
}

// clubmates says who in the viewer's clubs has played a deal, or is "".
func clubmates(clubs []Club, variant rules.Variant) string {
	var names []string
	met := map[string]bool{}
	for _, club := range clubs {
		for _, e := range club.board(variant) {
			if e.Player != club.You && !met[e.Player] {
				met[e.Player], names = true, append(names, isolate(e.Name))
			}
		}
	}
	if len(names) == 0 {
		return ""
	}
	return listed(names, 3) + " played this one."
}
