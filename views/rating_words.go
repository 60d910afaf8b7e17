package views

import (
	"fmt"
	"slices"
)

const provisionalWords = "A rating has a question mark until its tenth race."

// figure has a question mark while the rating is provisional, as on chess sites.
func (r Rating) figure() string {
	if r.Provisional {
		return fmt.Sprint(r.Rating, "?")
	}
	return fmt.Sprint(r.Rating)
}

func (r Rating) explained() string {
	if r.Provisional {
		return "A provisional rating, from " + count(r.Games, "rated race")
	}
	return "A rating from " + count(r.Games, "rated race")
}

// changed is the rating that a finished race left, and what it added.
func (r Rating) changed() string {
	switch {
	case r.Change == nil:
		return r.figure()
	case *r.Change < 0:
		return fmt.Sprintf("%s (−%d)", r.figure(), -*r.Change)
	}
	return fmt.Sprintf("%s (+%d)", r.figure(), *r.Change)
}

// ratedWords say whether a race is rated, and if not, why.
func (r Room) ratedWords() string {
	if r.Unrated == "alone" && r.Phase == "waiting" {
		return "Rated if two people race"
	} else if r.Rated {
		return "Rated"
	}
	return "Not rated" + map[string]string{
		"seed": ": a chosen seed", "open": ": open boards", "headStart": ": a head start", "closed": ": closed early", "alone": ": needs two people",
	}[r.Unrated]
}

func (r Room) couldUseHelp() []Seat {
	return slices.DeleteFunc(slices.Clone(r.Seats), func(s Seat) bool { return r.Suggested[s.Player] == 0 || s.HeadStart.Cards > 0 })
}
