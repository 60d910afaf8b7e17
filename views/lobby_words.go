package views

import "github.com/canfield-race/canfield/rules"

var botChoices = []choice{{"weak", "Easy: slow, and misses moves"}, {"average", "Steady: a fair match"}, {"strong", "Sharp: fast, and plans ahead"}}

func variantChoices() (choices []choice) {
	for _, v := range rules.Variants() {
		choices = append(choices, choice{string(v), v.Title()})
	}
	return choices
}

// splitOpen parts the rooms that can be joined from those that can only be watched.
func splitOpen(rooms []Room) (open, live []Room) {
	for _, room := range rooms {
		if room.Barred == "" || (room.Party != "" && room.Phase == "waiting" && room.freeSeats() > 0) {
			open = append(open, room)
		} else {
			live = append(live, room)
		}
	}
	return open, live
}
