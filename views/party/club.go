package party

import (
	"context"
	"slices"

	"github.com/a-h/templ"

	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/views/shared"
)

// Club is how a party's members stand in the daily on a Day, and in its week. Days are UTC dates as YYYY-MM-DD.
type Club struct {
	*model.Party
	Day, Today, Monday string
	WeekEndsAt         int64
	// Boards has each variant in which a member has a result.
	Boards map[rules.Variant][]model.Entry
	// Playing are in the middle of an attempt, and Absent have made none.
	Playing, Absent []model.Person
	// Week has those with points, and Winners the earlier weeks', the latest first.
	Week    []model.Standing
	Winners []WeekWinner
}

// WeekWinner had the most points in the week from a Monday.
type WeekWinner struct {
	model.Person
	Monday string
	Points int
	// Leads is set while someone is still playing for that week.
	Leads bool
}

// Path is the club's page.
func (c *Club) Path() string { return c.Party.Path() + "/daily" }

// alone reports whether nobody has come but one person.
func (c *Club) alone() bool {
	return len(slices.DeleteFunc(slices.Clone(c.Members), func(p model.Person) bool { return p.Kind != model.Human })) < 2
}

func (c *Club) isOwn(p model.Person) bool { return p.Player == c.You }

func (c *Club) names(ctx context.Context, people []model.Person) string {
	names := shared.Labels(ctx, slices.DeleteFunc(slices.Clone(people), c.isOwn))
	if len(names) < len(people) {
		names = slices.Insert(names, 0, words.T(ctx, "person.you"))
	}
	return words.List(ctx, names, shared.ManyPeople)
}

func (w WeekWinner) sentence(ctx context.Context) templ.Component {
	id := shared.If(w.Leads, "club.leads", "club.won")
	return words.HTML(id, "name", shared.Labelled(ctx, w.Person), "week", shared.Day("week", w.Monday), "count", w.Points)
}

// OwnRank is such as "2nd of 3", or "" for a viewer with no place or no company.
func (c *Club) OwnRank(ctx context.Context, variant rules.Variant) string {
	people := slices.DeleteFunc(slices.Clone(c.Boards[variant]), func(e model.Entry) bool { return e.Scripted })
	own := slices.IndexFunc(people, func(e model.Entry) bool { return e.Player == c.You })
	if own < 0 || c.alone() {
		return ""
	}
	return shared.PlaceOf(ctx, people[own].Place, len(people))
}
