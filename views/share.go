package views

import (
	"fmt"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/rules"
)

const squares = 8

// paces has a word for each eighth of the goal: whether that went fast for this game, evenly or slowly, or was not reached.
func paces(seat Seat, goal int) (words []string) {
	var ends []int64
	for _, point := range seat.Climb {
		for len(ends) < squares && (point.Cards+seat.HeadStart.Cards)*squares >= goal*(len(ends)+1) {
			ends = append(ends, point.Milli)
		}
	}
	began := int64(0)
	for _, end := range ends {
		// In quarters of the mean, without dividing.
		switch took, all := 4*(end-began)*int64(len(ends)), ends[len(ends)-1]; {
		case took <= 3*all:
			words = append(words, "fast")
		case took < 5*all:
			words = append(words, "even")
		default:
			words = append(words, "slow")
		}
		began = end
	}
	return append(words, slices.Repeat([]string{"unreached"}, squares-len(ends))...)
}

func paceSquares(seat Seat, goal int) string {
	return strings.NewReplacer("fast", "🟩", "even", "🟨", "slow", "🟥", "unreached", "⬜").Replace(strings.Join(paces(seat, goal), ""))
}

// shareText tells how a game went, and nothing of its cards. standing may be "".
func shareText(room Room, seat Seat, standing, origin string) string {
	cards := room.Options.goal()
	outcome := fmt.Sprintf("%d of %d cards home in %s", seat.Best, cards, timeTaken(seat.peakMilli()))
	if seat.Status == "won" {
		outcome = fmt.Sprintf("Won in %s, %s", timeTaken(seat.Milli), count(seat.N, "move"))
	}
	title, link := gameTitle(room.Options.Variant, cards%room.Options.Variant.Cards()), fmt.Sprintf("Race my run: %s%s/ghost/%d", origin, room.path(), seat.Seat)
	if room.daily() {
		title, link = "daily "+room.Day+" · "+title, origin+"/daily/"+string(room.Options.Variant)
	} else if len(room.Seats) > 1 {
		standing = placeOf(seat.Place, len(room.Seats))
	}
	if seat.Scripted || seat.Bot {
		standing = "Scripted"
	}
	if standing != "" {
		outcome += "\n" + standing
	}
	return fmt.Sprintf("Canfield Race · %s\n%s %s\n%s", title, paceSquares(seat, cards), outcome, link)
}

// dailyStanding is the ranks and the streak, for a shared text.
func dailyStanding(entry *Entry, people, streak int, clubs []Club, variant rules.Variant) string {
	var parts []string
	if entry != nil && !entry.Scripted {
		parts = append(parts, placeOf(entry.Place, people))
	}
	if len(clubs) > 0 && clubs[0].ownRank(variant) != "" {
		parts = append(parts, clubs[0].ownRank(variant)+" in "+isolate(clubs[0].Name))
	}
	if streak > 0 {
		parts = append(parts, fmt.Sprintf("🔥 %d-day streak", streak))
	}
	return strings.Join(parts, " · ")
}
