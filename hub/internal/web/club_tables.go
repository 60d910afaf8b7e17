package web

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/features/clubs"
	"github.com/canfield-race/canfield/hub/internal/features/daily"
	"github.com/canfield-race/canfield/hub/internal/features/parties"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/views"
)

// shownClubs is how many of a player's parties the daily's page has tables for.
const shownClubs = 3

// clubTables is how parties stand in the daily, for each page that shows that.
type clubTables struct {
	find  partyFinder
	daily dailyAPI
	clubs *clubs.Clubs
}

// own has the caller's first clubs, and names the others. Those with company come first.
func (t clubTables) own(c *call, challenges []daily.Challenge) (tables []views.Club, others []views.Party, err error) {
	if !c.caller.Stored {
		return nil, nil, nil
	}
	all, err := t.find.parties.Of(c.Context(), c.caller.ID)
	company := func(p *parties.Snapshot) int { return min(len(p.People()), 2) }
	slices.SortStableFunc(all, func(a, b *parties.Snapshot) int { return company(b) - company(a) })
	for i := 0; i < len(all) && err == nil; i++ {
		if i < shownClubs && (i == 0 || company(all[i]) > 1) {
			tables = append(tables, views.Club{})
			tables[i], err = t.of(c, all[i], challenges)
			continue
		}
		var view parties.View
		view, err = t.find.named(c, all[i])
		others = append(others, views.Party{Code: view.Code, Name: view.Title()})
	}
	return tables, others, err
}

func (t clubTables) today(c *call, found *parties.Snapshot) (views.Club, error) {
	challenges, err := t.daily.all(c, t.daily.challenges.Today())
	if err != nil {
		return views.Club{}, err
	}
	return t.of(c, found, challenges)
}

func (t clubTables) of(c *call, found *parties.Snapshot, challenges []daily.Challenge) (club views.Club, err error) {
	if found, err = t.clubs.Settle(c.Context(), found); err != nil {
		return club, err
	}
	table, err := t.clubs.Table(c.Context(), found, challenges)
	if err != nil {
		return club, err
	}
	view, err := t.find.named(c, found, values(slices.Concat(table.Week, table.Ending), func(row party.Row) string { return row.Player })...)
	if err != nil {
		return club, err
	}
	club = clubValue(view, table, challenges[0].Day)
	for i, entries := range table.Entries {
		if entries, err = t.daily.withRooms(c, challenges[i], entries); err != nil {
			return club, err
		}
		board := views.ClubBoard{Variant: challenges[i].Variant, Entries: values(entries, entryValue)}
		for i, entry := range entries {
			board.Entries[i].Name = view.Names(entry.Player)
		}
		if len(entries) > 0 {
			club.Boards = append(club.Boards, board)
		}
	}
	return club, nil
}

func clubValue(view parties.View, table clubs.Table, day daily.Day) views.Club {
	person := func(player string) views.Person { return personValue(view.Shown(party.Member{Player: player})) }
	club := views.Club{
		Code: view.Code, Name: view.Title(), You: view.Player, Member: view.Member(view.Player) != nil, Locked: view.Locked, Size: len(view.People()),
		Day: string(day), Today: string(daily.DayOf(view.Now)), Monday: string(day.Monday()), WeekEndsAt: day.Monday().Add(6).EndsAt(), Now: view.Now,
		Playing: values(table.Playing, person), Absent: values(table.Absent, person),
	}
	for i, row := range table.Week {
		club.Week = append(club.Week, views.Standing{Person: person(row.Player), Place: i + 1, Points: row.Points})
	}
	for _, row := range table.Ending {
		club.Winners = append(club.Winners, views.WeekWinner{Person: person(row.Player), Monday: string(daily.DayOf(view.Now).Monday().Add(-7)), Points: row.Points, Leads: true})
	}
	if refused := view.Admits(view.Player); refused != nil && !club.Member {
		club.Barred = refused.Error()
	}
	for _, week := range slices.Backward(view.Weeks) {
		club.Winners = append(club.Winners, views.WeekWinner{Person: person(week.Player), Monday: week.Monday, Points: week.Points})
	}
	return club
}
