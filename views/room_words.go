package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (r Room) path() string { return "/r/" + r.Code }

func (r Room) find(match func(Seat) bool) *Seat {
	if i := slices.IndexFunc(r.Seats, match); i >= 0 {
		return &r.Seats[i]
	}
	return nil
}

// own is the viewer's seat, or nil.
func (r Room) own() *Seat { return r.find(r.isOwn) }

func (r Room) isOwn(seat Seat) bool { return r.You != nil && *r.You == seat.Seat }

func (r Room) hosting() bool { return r.Role.Hosts || (r.You != nil && *r.You == r.Host) }

func (r Room) hostName() string {
	if host := r.find(func(s Seat) bool { return s.Seat == r.Host }); host != nil {
		return host.Name
	}
	return r.HostName
}

func (r Room) freeSeats() int { return r.Options.Seats - len(r.Seats) }

// byStanding orders the seats by the places that the hub gave them.
func (r Room) byStanding() []Seat {
	return slices.SortedStableFunc(slices.Values(r.Seats), func(a, b Seat) int { return a.Standing - b.Standing })
}

// leader is the seat that stands first alone, or nil.
func (r Room) leader() *Seat {
	if seats := r.byStanding(); len(seats) == 1 || (len(seats) > 1 && seats[1].Standing > 1) {
		return &seats[0]
	}
	return nil
}

func (r Room) title() string {
	if r.Round != 0 {
		return fmt.Sprintf("Round %d: %s", r.Round, r.Options.Variant.Title())
	}
	return capitalise(r.Kind) + ": " + r.Options.Variant.Title()
}

// pageTitle and description are also what a chat app shows of an invite.
func (r Room) pageTitle() string {
	if r.Phase == "waiting" && !r.solo() {
		return fmt.Sprintf("Race %s at %s", isolate(r.hostName()), r.Options.Variant.Title())
	}
	return r.title() + " · Canfield Race"
}

func (r Room) description() string {
	switch r.Phase {
	case "waiting":
		return fmt.Sprintf("The same deal for everyone, and the first to get %s home wins. No sign-up: open the link and play.", r.Options.cardsToWin())
	case "finished":
		return "See the result."
	}
	return "Watch it live."
}

// terms are the room's options in a few words each.
func (r Room) terms() []string {
	terms := []string{r.Options.length()}
	if r.Options.Closing > 0 {
		terms = append(terms, "Ends "+span(r.Options.Closing)+" after the first win")
	}
	if terms = append(terms, "No time limit"); r.Options.TimeLimit > 0 {
		terms[len(terms)-1] = span(r.Options.TimeLimit) + " at most"
	}
	terms = append(terms, map[bool]string{true: "Undo allowed", false: "No undo"}[r.Options.Undo])
	if r.Difficulty != "" {
		terms = append(terms, capitalise(r.Difficulty)+" deal")
	}
	if r.Options.Seed != "" {
		terms = append(terms, "Seed “"+isolate(r.Options.Seed)+"”")
	}
	if verdict := map[string]string{"won": "Winnable", "lost": "Not winnable", "unknown": "Not known to be winnable"}[r.Verdict]; verdict != "" {
		terms = append(terms, verdict)
	}
	if !r.solo() {
		terms = append(terms, r.ratedWords())
	}
	if r.Options.Listed {
		terms = append(terms, "Listed in the lobby")
	}
	return terms
}

// played is the milliseconds on a running game's clock, which a pause stops.
func (r Room) played() int64 { return cmp.Or(r.PausedAt, r.Now) - r.StartsAt }

// clock is the time left, or the time played where there is no limit.
func (r Room) clock() string {
	if r.EndsAt != 0 {
		return duration(r.EndsAt - r.StartsAt - r.played() + 999)
	}
	return duration(r.played())
}

func (r Room) clockLabel() string {
	switch {
	case r.PausedAt != 0:
		return "Paused"
	case r.Closes:
		return "Closing"
	case r.EndsAt != 0:
		return "Time left"
	}
	return "Time"
}

// headline says who won, as soon as someone has; "" until then.
func (r Room) headline() string {
	leader := r.leader()
	switch {
	case r.Phase != "finished" && (leader == nil || leader.Status != "won"):
		return ""
	case leader == nil:
		return "A draw"
	case leader.Status == "won" && r.isOwn(*leader):
		return "You won!"
	case leader.Status == "won":
		return leader.labelled() + " won"
	case len(r.Seats) == 1:
		return fmt.Sprintf("%d of %d cards home", leader.Best, r.Options.goal())
	case r.isOwn(*leader):
		return "You came first"
	}
	return leader.labelled() + " came first"
}

// outcome is the line under the headline.
func (r Room) outcome() string {
	var parts []string
	switch leader := r.leader(); {
	case leader == nil && slices.ContainsFunc(r.Seats, func(s Seat) bool { return s.PeakN > 0 }):
		parts = append(parts, "Nobody got past the head starts.")
	case leader == nil:
		parts = append(parts, "Nobody played a card home after the deal.")
	case r.TakenUp:
		parts = append(parts, "This was practice from the middle of an earlier game, so it counts for no best time or streak.")
	case leader.Status == "won":
		parts = append(parts, fmt.Sprintf("%s home in %s and %s.", capitalise(r.Options.cardsToWin()), timeTaken(leader.Milli), count(leader.N, "move")))
		if given := leader.HeadStart.Cards; given > 0 {
			parts = append(parts, fmt.Sprintf("That counts a head start of %d.", given))
		}
	case len(r.Seats) > 1 && r.byStanding()[1].credit() == leader.credit():
		parts = append(parts, fmt.Sprintf("Nobody finished, and the best were level, so it goes to whoever was first to have %d home.", leader.credit()))
	case len(r.Seats) > 1:
		parts = append(parts, "Nobody finished, so the most cards home decides.")
	}
	if own := r.own(); own != nil && len(r.Seats) > 1 && own.Place > 1 {
		parts = append(parts, "You came "+ordinal(own.Place)+".")
	}
	return strings.Join(parts, " ")
}

// peakMilli is when the seat reached its best, which is the time that every result shows.
func (s Seat) peakMilli() int64 {
	if len(s.Climb) == 0 {
		return s.Milli
	}
	return s.Climb[len(s.Climb)-1].Milli
}

// credit is how far the seat has come towards the goal.
func (s Seat) credit() int { return s.Best + s.HeadStart.Cards }

func (s Seat) done() bool { return s.Status == "won" || s.Status == "stopped" }

// state is a word or two on a seat that is not simply playing.
func (s Seat) state() string {
	switch {
	case s.Status == "won":
		return "finished"
	case s.Status == "stopped":
		return map[string]string{
			"chose": "stopped", "away": "stayed away", "idle": "stopped moving", "time": "out of time", "moves": "out of moves", "closed": "room closed", "left": "left the party",
		}[s.Reason]
	case !s.Connected:
		return "away"
	}
	return ""
}

// whyStopped tells a player why their game ended, unless they ended it themselves.
func (s Seat) whyStopped() string {
	return map[string]string{
		"away":   "You were disconnected for too long, so your game was stopped.",
		"idle":   "You made no move for too long, so your game was stopped.",
		"time":   "The time ran out.",
		"moves":  "You reached the most moves that a game can have.",
		"left":   "You are no longer in the party, so your game was stopped.",
		"closed": "The server’s host closed this room.",
	}[s.Reason]
}

// rematchNews tells a player who is in the next room.
func (r Room) rematchNews() string {
	if names := r.names(func(s Seat) bool { return s.Rematch && !r.isOwn(s) }); len(names) > 0 {
		return listed(names, namesInASentence) + " asked for a rematch."
	}
	return ""
}

const namesInASentence = 3

func (r Room) names(match func(Seat) bool) (names []string) {
	for _, seat := range r.Seats {
		if match(seat) {
			names = append(names, seat.labelled())
		}
	}
	return names
}

// tally is each player's wins in a run of rematches, "" for a single race.
func (r Room) tally() string {
	var parts []string
	total := 0
	for _, seat := range r.Seats {
		if total += seat.Wins; seat.Wins > 0 || len(r.Seats) <= manyPeople {
			parts = append(parts, fmt.Sprint(seat.labelled(), " ", seat.Wins))
		}
	}
	if total == 0 || (total == 1 && r.leader() != nil) {
		return ""
	}
	return strings.Join(parts, " · ")
}

// feat says how far a finished seat got.
func (s Seat) feat(room Room) string {
	variant := room.Options.Variant
	if s.Status == "won" {
		return fmt.Sprintf("They won a game of %s in %s.", gameTitle(variant, room.Options.goal()%variant.Cards()), timeTaken(s.Milli))
	}
	return fmt.Sprintf("They got %d of %d cards home in a game of %s.", s.Best, room.Options.goal(), variant.Title())
}

// onlyMachinesPlay reports whether the result waits for bots and ghosts alone.
func (r Room) onlyMachinesPlay() bool {
	return r.find(func(s Seat) bool { return s.Kind == "human" && !s.done() }) == nil
}

// calledClosing is how many milliseconds racers have once time is called.
const calledClosing = 30_000

// callable reports whether calling time would end a running race sooner.
func (r Room) callable() bool {
	return r.Phase == "racing" && !r.solo() && !r.Quick && (r.EndsAt == 0 || r.EndsAt > r.Now+calledClosing) &&
		r.find(func(s Seat) bool { return s.Kind == "human" && !s.done() && !r.isOwn(s) }) != nil
}

// timeCalled reports whether the closing clock was started by hand.
func (r Room) timeCalled() bool {
	won := r.find(func(s Seat) bool {
		return s.Status == "won" && r.EndsAt == r.StartsAt+s.Milli+int64(r.Options.Closing)*1000
	})
	return r.Closes && won == nil
}

// playOn tells those who still play what a win means for them.
func (r Room) playOn() string {
	if r.Closes && !r.timeCalled() {
		return "You have " + span(r.Options.Closing) + " to play for your place."
	}
	return "Play on for your place."
}

// stillPlaying says whom a running race waits for.
func (r Room) stillPlaying() string {
	onlyMachines := r.onlyMachinesPlay()
	return "Still playing: " + listed(r.names(func(s Seat) bool { return !s.done() && (s.Kind == "human" || onlyMachines) }), namesInASentence) + "."
}
