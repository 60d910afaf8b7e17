package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/model"
)

// What a room's host can do, besides starting it. A round takes all of this from its party.

const maxRemoved = 200

// CheckHeadStart refuses one that does not suit a race's options.
func CheckHeadStart(h model.HeadStart, o model.Options) error {
	switch {
	case h.Cards < 0 || h.Cards > o.MaxHeadStart():
		return refusal.New(refusal.BadRequest, "refusal.headStart.cards", "most", o.MaxHeadStart(), "cards", h.Cards)
	case h.Hints < 0 || h.Hints > model.MaxHints:
		return refusal.New(refusal.BadRequest, "refusal.headStart.hints", "most", model.MaxHints, "hints", h.Hints)
	}
	return nil
}

// Terms are new options, with the deal and the bots' scripts that suit them.
type Terms struct {
	Options model.Options `json:"options"`
	Deal    Deal          `json:"deal"`
	// Scripts are by player. They are needed only with a new deal or goal.
	Scripts map[string]*Run `json:"scripts,omitempty"`
}

var errNotHost = refusal.New(refusal.Forbidden, "refusal.host.only")

// Hosting is the player who acts as host.
func (r *Room) Hosting() string {
	if host := r.Seat(r.Host); host != nil {
		return host.Player
	}
	return r.Group.Host
}

func (p Player) checkHost() error {
	switch hosts := p.room.Hosting() == p.id; {
	case p.seat == nil && !hosts:
		return errNotSeated
	case !hosts:
		return errNotHost
	case p.room.Phase != model.Waiting:
		return p.room.notWaiting()
	}
	return nil
}

// MayConfigure says why a player cannot give the room these options, or gives nil.
func (p Player) MayConfigure(o model.Options) error {
	r := p.room
	switch err := p.checkHost(); {
	case err != nil:
		return err
	case r.policy.fixed:
		return refusal.New(refusal.Forbidden, "refusal.options.fixed")
	case o.Kind() != r.Kind:
		return refusal.New(refusal.BadRequest, "refusal.options.kind")
	case o.Seats < len(r.Seats):
		return refusal.New(refusal.BadRequest, "refusal.options.seats", "taken", len(r.Seats), "seats", o.Seats)
	}
	return nil
}

// ErrTermsAreStale means that the room changed while its new terms were worked out.
var ErrTermsAreStale = refusal.New(refusal.Unavailable, "refusal.options.stale")

// Configure changes the options from those that terms were worked out for, and
// takes back everyone's ready. The caller has the right to.
func (r *Room) Configure(from model.Options, terms Terms) (*Event, error) {
	unscripted := func(s *Seat) bool { return !s.Human() && terms.Scripts[s.Player] == nil }
	switch {
	case r.Phase != model.Waiting:
		return nil, r.notWaiting()
	case r.Options == terms.Options:
		return nil, nil
	case r.Options != from || (!from.SameDealAndGoal(terms.Options) && r.any(unscripted)):
		return nil, ErrTermsAreStale
	}
	if from.SameDeal(terms.Options) {
		terms.Deal = r.Deal
	}
	return &Event{Type: configured, Terms: &terms}, nil
}

func (r *fold) configure(terms Terms) error {
	if !Playable(terms.Options) {
		return errOutOfPlace
	}
	r.Options, r.Deal = terms.Options.WithDefaults(), terms.Deal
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
func (p Player) GiveHeadStart(player string, help model.HeadStart) (*Event, error) {
	r := p.room
	seat := r.SeatOf(player)
	switch err := p.checkHost(); {
	case err != nil:
		return nil, err
	case !r.policy.amongFriends:
		return nil, refusal.New(refusal.Forbidden, "refusal.headStart.friends")
	case seat == nil:
		return nil, errNoPerson(player)
	case CheckHeadStart(help, r.Options) != nil || seat.HeadStart == help:
		return nil, CheckHeadStart(help, r.Options)
	}
	return &Event{Type: helped, Seat: seat.Number, HeadStart: &help}, nil
}

// AddBot seats a bot at the host's request. Its script was made for a room that had this setup.
func (p Player) AddBot(bot Entrant, setup Setup) (*Event, error) {
	if err := p.checkHost(); err != nil {
		return nil, err
	}
	return p.room.SeatBot(bot, setup)
}

// SeatBot is AddBot for a caller who has the right to. A bot may take a seat that is being kept.
func (r *Room) SeatBot(bot Entrant, setup Setup) (*Event, error) {
	switch {
	case r.Phase != model.Waiting:
		return nil, r.notWaiting()
	case r.any(func(s *Seat) bool { return s.Player == bot.Player }):
		return nil, nil
	case len(r.Seats) == r.Options.Seats:
		return nil, errFull(r)
	case setup.Deal != r.Deal || !setup.Options.SameDealAndGoal(r.Options):
		return nil, ErrTermsAreStale
	}
	return &Event{Type: joined, Seat: r.freeSeat(), Entrant: &bot}, nil
}

// Remove unseats someone at the host's request: whoever has a seat's number, or else
// a player. A player is safer, since a seat may be another's by then.
func (p Player) Remove(number *int, player string) (*Event, error) {
	seat := p.room.find(func(s *Seat) bool {
		return (number == nil || s.Number == *number) && (player == "" || s.Player == player)
	})
	switch err := p.checkHost(); {
	case err != nil:
		return nil, err
	case seat == nil && player == "":
		return nil, refusal.ForPrograms(refusal.BadMessage, "nobody has seat %d", *number)
	case seat == nil:
		return nil, nil
	case seat.Number == p.room.Host:
		return nil, refusal.New(refusal.Forbidden, "refusal.host.stays")
	}
	return &Event{Type: removed, Seat: seat.Number}, nil
}

// Restore lets a removed player join again.
func (p Player) Restore(player string) (*Event, error) {
	if err := p.checkHost(); err != nil || !p.room.IsRemoved(player) {
		return nil, err
	}
	return &Event{Type: restored, Player: player}, nil
}

// IsRemoved reports whether the host has removed this player, here or earlier in a run of rematches.
func (r *Room) IsRemoved(player string) bool { return slices.Contains(r.Group.Removed, player) }

// HandOver makes another person the host.
func (p Player) HandOver(player string) (*Event, error) {
	switch seat, err := p.room.SeatOf(player), p.checkHost(); {
	case err != nil || p.id == player:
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
	return refusal.New(refusal.BadRequest, "refusal.room.noPerson", "id", refusal.Quote(player))
}
