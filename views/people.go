package views

import (
	"fmt"
	"slices"
	"strings"
)

// manyPeople is the length from which a list of places shows only the most interesting.
const manyPeople = 8

// isFar reports whether a row is neither among the leaders nor beside the viewer's own, in a long list.
func isFar(row, own, rows int) bool {
	return rows > manyPeople && row >= 3 && (own < 0 || row < own-1 || row > own+1)
}

// colour is the classes of a numbered colour: eight hues, each in several shades.
func colour(number int) string {
	const hues, shades = 8, 7
	switch {
	case number < 0:
		return "seat-none"
	case number < hues:
		return fmt.Sprint("seat-", number)
	}
	return fmt.Sprintf("seat-%d shade-%d", number%hues, number/hues%shades)
}

func (s Seat) person() Person {
	p := Person{Player: s.Player, Name: s.Name, Kind: s.Kind, Colour: s.Seat, HeadStart: s.HeadStart, Bot: s.Bot}
	if s.Colour != nil {
		p.Colour = *s.Colour
	}
	return p
}

func (s Seat) colour() string { return colour(s.person().Colour) }

// label is "" for a person.
func (p Person) label() string {
	switch {
	case p.Kind != "human":
		return p.Kind
	case p.Bot:
		return "bot"
	}
	return ""
}

// labelled is the name for a sentence.
func (p Person) labelled() string {
	if p.label() != "" {
		return isolate(p.Name) + " (" + p.label() + ")"
	}
	return isolate(p.Name)
}

func (s Seat) labelled() string { return s.person().labelled() }

func labels(people []Person) (names []string) {
	for _, p := range people {
		names = append(names, p.labelled())
	}
	return names
}

// listed joins names into a phrase, and only counts those after the first few.
func listed(names []string, most int) string {
	if len(names) > most+1 {
		names = append(slices.Clone(names[:most]), fmt.Sprint(len(names)-most, " more"))
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

func (h HeadStart) words() string {
	var parts []string
	if h.Cards > 0 {
		parts = append(parts, "+"+count(h.Cards, "card"))
	}
	if h.Hints > 0 {
		parts = append(parts, count(h.Hints, "hint"))
	}
	return strings.Join(parts, ", ")
}

// lineUpRow is a seat, or else someone without one.
type lineUpRow struct {
	seat     *Seat
	unseated Unseated
	order    int
}

// lineUp keeps a party's members in one order whether or not they sit, so that no row moves under a finger.
func (r Room) lineUp() (rows []lineUpRow) {
	for _, seat := range r.Seats {
		rows = append(rows, lineUpRow{seat: &seat, order: seat.person().Colour})
	}
	for _, u := range r.Unseated {
		if !u.Removed {
			rows = append(rows, lineUpRow{unseated: u, order: u.Colour})
		}
	}
	if r.Round != 0 {
		slices.SortStableFunc(rows, func(a, b lineUpRow) int { return a.order - b.order })
	}
	return rows
}
