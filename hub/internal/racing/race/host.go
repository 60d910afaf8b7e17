package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/rules"
)

// What a room's host can do, besides starting it. A round takes all of this from its party.

const (
	maxHints   = 20
	maxRemoved = 200
)

// HeadStart is a host's help for one player.
type HeadStart struct {
	// Cards count as home, for the goal and the places but not for the score.
	Cards int `json:"cards"`
	Hints int `json:"hints"`
}

// Check refuses a head start that does not suit a race's options.
func (h HeadStart) Check(o Options) error {
	switch {
	case h.Cards < 0 || h.Cards > o.Target()/2:
		return refusal.ForPrograms(refusal.BadRequest, "a head start is 0 to %d cards, half the goal, not %d", o.Target()/2, h.Cards)
	case h.Hints < 0 || h.Hints > maxHints:
		return refusal.ForPrograms(refusal.BadRequest, "a head start is 0 to %d hints, not %d", maxHints, h.Hints)
	}
	return nil
}

// Within is the head start as far as a lower goal allows it.
func (h HeadStart) Within(o Options) HeadStart { return HeadStart{min(h.Cards, o.Target()/2), h.Hints} }

// Terms are new options, with the deal and the bots' scripts that suit them.
type Terms struct {
	Options Options `json:"options"`
	Deal    Deal    `json:"deal"`
	// Scripts are by player. They are needed only with a new deal.
	Scripts map[string]*Run `json:"scripts,omitempty"`
}

var errNotHost = refusal.ForPrograms(refusal.Forbidden, "only the host can do that")

// Hosting is the player who acts as host.
func (r *Room) Hosting() string {
	if host := r.Seat(r.Host); host != nil {
		return host.Player
	} else if r.Round != nil {
		return r.Round.Host
	}
	return ""
}

func (r *Room) checkHost(player string) error {
	switch {
	case r.SeatOf(player) == nil && r.Hosting() != player:
		return errNotSeated
	case r.Hosting() != player:
		return errNotHost
	case r.Phase != Waiting:
		return r.notWaiting()
	}
	return nil
}

// MayConfigure says why a player cannot give the room these options, or gives nil.
func (r *Room) MayConfigure(host string, o Options) error {
	switch err := r.checkHost(host); {
	case err != nil:
		return err
	case r.Quick || r.policy.SharedDeal || r.any(func(s *Seat) bool { return s.Kind == Ghost }):
		return refusal.ForPrograms(refusal.Forbidden, "the options of a quick race, a daily challenge or a ghost race are fixed")
	case o.Kind() != r.Kind:
		return refusal.ForPrograms(refusal.BadRequest, "a practice game has one seat, and a race at least two")
	case o.Seats < len(r.Seats):
		return refusal.ForPrograms(refusal.BadRequest, "%d seats are taken, so seats cannot be %d", len(r.Seats), o.Seats)
	}
	return nil
}

// ErrTermsAreStale means that the room changed while its new terms were worked out.
var ErrTermsAreStale = refusal.ForPrograms(refusal.Unavailable, "the room changed meanwhile: try again")

// Configure changes the options from those that terms were worked out for, and
// takes back everyone's ready. The caller has the right to.
func (r *Room) Configure(from Options, terms Terms) (*Event, error) {
	unscripted := func(s *Seat) bool { return !s.Human() && terms.Scripts[s.Player] == nil }
	switch {
	case r.Phase != Waiting:
		return nil, r.notWaiting()
	case r.Options == terms.Options:
		return nil, nil
	case r.Options != from || (!from.SameDeal(terms.Options) && r.any(unscripted)):
		return nil, ErrTermsAreStale
	}
	if from.SameDeal(terms.Options) {
		terms.Deal, terms.Scripts = r.Deal, nil
	}
	return &Event{Type: configured, Terms: &terms}, nil
}

func (r *Room) configure(terms Terms) error {
	if !terms.Options.playable() {
		return errOutOfPlace
	}
	r.Options, r.Deal = terms.Options, terms.Deal
	for len(r.Seats) > r.Options.Seats {
		r.unseat(r.Seats[len(r.Seats)-1])
	}
	for _, seat := range r.Seats {
		if script := terms.Scripts[seat.Player]; script != nil {
			seat.Script = script
		}
		seat.Ready, seat.lapsed = !seat.Human(), false
	}
	return nil
}

// GiveHeadStart sets a player's head start at the host's request.
func (r *Room) GiveHeadStart(host, player string, help HeadStart) (*Event, error) {
	seat := r.SeatOf(player)
	switch err := r.checkHost(host); {
	case err != nil:
		return nil, err
	case r.Quick || r.Kind != Race:
		return nil, refusal.ForPrograms(refusal.Forbidden, "head starts are for races among friends")
	case seat == nil:
		return nil, errNoPerson(player)
	case help.Check(r.Options) != nil || seat.HeadStart == help:
		return nil, help.Check(r.Options)
	}
	return &Event{Type: helped, Seat: seat.Number, HeadStart: &help}, nil
}

// DealID tells deals apart.
type DealID struct {
	variant rules.Variant
	seed    string
}

// DealOf is the deal that a room has now.
func (s Setup) DealOf() DealID { return DealID{s.Options.Variant, s.Deal.Seed} }

// AddBot seats a bot at the host's request. Its script is for this deal.
func (r *Room) AddBot(host string, bot Entrant, deal DealID) (*Event, error) {
	if err := r.checkHost(host); err != nil {
		return nil, err
	}
	return r.SeatBot(bot, deal)
}

// SeatBot is AddBot for a caller who has the right to. A bot may take a seat that is being kept.
func (r *Room) SeatBot(bot Entrant, deal DealID) (*Event, error) {
	switch {
	case r.Phase != Waiting:
		return nil, r.notWaiting()
	case r.any(func(s *Seat) bool { return s.Player == bot.Player }):
		return nil, nil
	case len(r.Seats) == r.Options.Seats:
		return nil, r.errFull()
	case deal != r.DealOf():
		return nil, ErrTermsAreStale
	}
	return &Event{Type: joined, Seat: r.freeSeat(), Entrant: &bot}, nil
}

// Remove unseats someone at the host's request: whoever has a seat's number, or else
// a player. A player is safer, since a seat may be another's by then.
func (r *Room) Remove(host string, number *int, player string) (*Event, error) {
	seat := r.find(func(s *Seat) bool {
		return (number == nil || s.Number == *number) && (player == "" || s.Player == player)
	})
	switch err := r.checkHost(host); {
	case err != nil:
		return nil, err
	case seat == nil && player == "":
		return nil, refusal.ForPrograms(refusal.BadMessage, "nobody has seat %d", *number)
	case seat == nil:
		return nil, nil
	case seat.Number == r.Host:
		return nil, refusal.ForPrograms(refusal.Forbidden, "the host cannot be removed: leave the room instead")
	}
	return &Event{Type: removed, Seat: seat.Number}, nil
}

// Restore lets a removed player join again.
func (r *Room) Restore(host, player string) (*Event, error) {
	if err := r.checkHost(host); err != nil || !r.IsRemoved(player) {
		return nil, err
	}
	return &Event{Type: restored, Player: player}, nil
}

// IsRemoved reports whether the host has removed this player, here or earlier in a run of rematches.
func (r *Room) IsRemoved(player string) bool { return slices.Contains(r.Removed, player) }

// HandOver makes another person the host.
func (r *Room) HandOver(host, player string) (*Event, error) {
	switch seat, err := r.SeatOf(player), r.checkHost(host); {
	case err != nil || host == player:
		return nil, err
	case seat == nil:
		return nil, errNoPerson(player)
	default:
		return &Event{Type: hosted, Seat: seat.Number}, nil
	}
}

// with and without make new lists, so copies of a room can share one.
func with(players []string, player string, most int) []string {
	players = without(players, player)
	return append(players[max(len(players)+1-most, 0):], player)
}

func without(players []string, player string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(other string) bool { return other == player })
}

func errNoPerson(player string) error {
	return refusal.ForPrograms(refusal.BadRequest, "no person here has the id %.20q", player)
}
