package views

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/canfield-race/canfield/rules"
)

var (
	roundChoices      = []choice{{"0", "Until the host ends it"}, {"1", "1"}, {"3", "3"}, {"5", "5"}, {"7", "7"}, {"10", "10"}}
	seatChoices       = []choice{{"2", "2"}, {"3", "3"}, {"4", "4"}, {"5", "5"}, {"6", "6"}, {"8", "8"}, {"12", "12"}, {"20", "20"}, {"30", "30"}, {"50", "50"}}
	difficultyChoices = []choice{{"any", "Any winnable deal"}, {"easy", "Easy"}, {"medium", "Medium"}, {"hard", "Hard"}}
	timeLimitChoices  = []choice{{"180", "3 minutes"}, {"300", "5 minutes"}, {"600", "10 minutes"}, {"900", "15 minutes"}, {"1800", "30 minutes"}, {"3600", "1 hour"}, {"0", "None"}}
	closingChoices    = []choice{{"30", "30 seconds"}, {"60", "1 minute"}, {"120", "2 minutes"}, {"300", "5 minutes"}, {"0", "Until the time limit"}}
	countdownChoices  = []choice{{"0", "None"}, {"3", "3 seconds"}, {"10", "10 seconds"}}
	undoChoices       = []choice{{"yes", "Allowed"}, {"no", "Not allowed"}}
	listedChoices     = []choice{{"no", "Anyone with the link"}, {"yes", "Anyone: list it in the lobby"}}
	watchChoices      = []choice{{"fair", "Cards that every racer has seen"}, {"open", "Every card, live"}, {"progress", "Only counts, until the end"}}
)

var lengthNames = [3]string{"Sprint", "Middle distance", "Whole deal"}

// lengthChoices are a variant's goals, by name.
func lengthChoices(v rules.Variant) (choices []choice) {
	for i, goal := range v.Goals() {
		choices = append(choices, choice{fmt.Sprint(goal), fmt.Sprintf("%s: %d cards", lengthNames[i], goal)})
	}
	return choices
}

// allLengths has each variant's choices as pairs of value and label, for the script that swaps them.
func allLengths() map[rules.Variant][][2]string {
	all := map[rules.Variant][][2]string{}
	for _, v := range rules.Variants() {
		for _, c := range lengthChoices(v) {
			all[v] = append(all[v], [2]string{c.value, c.label})
		}
	}
	return all
}

func (o Options) goal() int { return cmp.Or(o.Goal, o.Variant.Cards()) }

func (o Options) cardsToWin() string {
	if o.goal() == o.Variant.Cards() {
		return fmt.Sprintf("all %d cards", o.goal())
	}
	return count(o.goal(), "card")
}

// length says what wins.
func (o Options) length() string {
	goals := o.Variant.Goals()
	switch i := slices.Index(goals[:], o.goal()); {
	case o.goal() == o.Variant.Cards():
		return capitalise(o.cardsToWin())
	case i >= 0:
		return fmt.Sprintf("%s: first to %d cards", lengthNames[i], o.goal())
	}
	return "First to " + count(o.goal(), "card")
}

// gameTitle names a variant, and a goal other than 0.
func gameTitle(v rules.Variant, goal int) string {
	if goal == 0 {
		return v.Title()
	}
	return fmt.Sprintf("%s, to %d", v.Title(), goal)
}

func yesNo(yes bool) string { return map[bool]string{true: "yes", false: "no"}[yes] }

// fields are options as a form holds them.
func (o Options) fields() url.Values {
	return url.Values{
		"variant": {string(o.Variant)}, "goal": {fmt.Sprint(o.goal())}, "closing": {fmt.Sprint(o.Closing)}, "difficulty": {cmp.Or(o.Difficulty, "any")},
		"seats": {fmt.Sprint(o.Seats)}, "timeLimit": {fmt.Sprint(o.TimeLimit)}, "countdown": {fmt.Sprint(o.Countdown)},
		"undo": {yesNo(o.Undo)}, "listed": {yesNo(o.Listed)}, "watch": {o.Watch}, "seed": {o.Seed},
	}
}

// span is a number of seconds in words.
func span(seconds int) string {
	if seconds%60 != 0 {
		return count(seconds, "second")
	}
	return count(seconds/60, "minute")
}
