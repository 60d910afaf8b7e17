package race

import (
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// Round is what a room knows of the party that it is a round of. The party sends it
// again whenever that changes. It is replaced, never changed.
type Round struct {
	Party string `json:"party"`
	// Version rises with the party's log, so that an older Round never replaces a newer.
	Version int    `json:"version"`
	Host    string `json:"host"`
	// Number counts the rounds of a series from 1. It is the one that the room was made with.
	Number int `json:"number"`
	// Members are in the order that they came, bots too. Nobody else has a seat.
	Members []RoundMember `json:"members"`
	// HostAway is since when the host had been away as the last round ended, or 0.
	HostAway int64 `json:"hostAway,omitempty"`
}

// RoundMember is a party's member, to one of its rounds.
type RoundMember struct {
	Player string `json:"player"`
	Colour int    `json:"colour,omitempty"`
	// Level is a bot's.
	Level     string    `json:"level,omitempty"`
	HeadStart HeadStart `json:"headStart,omitzero"`
	// Expected members are waited for, unless they sit the round out.
	Expected bool `json:"expected,omitempty"`
	// Out members begin the round sitting out.
	Out bool `json:"out,omitempty"`
}

const (
	// noSeat is the Host of a round whose host does not play, and the number of its chair.
	noSeat = -1
	// returnLimit is the least that a host who was away has to show up in the next round.
	returnLimit = 5 * time.Second
)

var errNoMember = refusal.ForPrograms(refusal.Forbidden, "this round is for its party's members")

// Member is a party's member, or nil.
func (round *Round) Member(player string) *RoundMember {
	if i := slices.IndexFunc(round.Members, func(m RoundMember) bool { return m.Player == player }); i >= 0 {
		return &round.Members[i]
	}
	return nil
}

// Plan tells a round of its party as that is now.
func (r *Room) Plan(round Round) (*Event, error) {
	same := r.Round != nil && r.Round.Host == round.Host && slices.Equal(r.Round.Members, round.Members)
	if r.Round == nil || round.Version <= r.Round.Version || same {
		return nil, nil
	}
	round.Number = r.Round.Number
	return &Event{Type: planned, Round: &round}, nil
}

func (r *Room) plan(round *Round) {
	if r.chair == nil || r.chair.Player != round.Host {
		r.chair, r.standIn = &Seat{Entrant: Entrant{Player: round.Host, Kind: Human}, Number: noSeat, awaySince: r.LastAt}, ""
	}
	r.Round = round
	for _, seat := range slices.Clone(r.Seats) {
		switch member := round.Member(seat.Player); {
		case member != nil && r.Phase == Waiting:
			seat.HeadStart = member.HeadStart
		case member == nil && r.Phase == Waiting:
			r.unseat(seat)
		case member == nil && !r.Phase.Over() && !seat.Done():
			seat.stop(Left, r.LastAt-r.StartsAt)
		}
	}
}

// spareBot is the bot that gives its seat in a full round to a person, or nil.
func (r *Room) spareBot() *Seat {
	for _, seat := range slices.Backward(r.Seats) {
		if r.Round != nil && seat.Kind == Bot {
			return seat
		}
	}
	return nil
}

// SitOut has a member not be waited for in this round, until they join it.
func (r *Room) SitOut(player string) (*Event, error) {
	switch {
	case r.Round.Member(player) == nil:
		return nil, errNoMember
	case r.Phase != Waiting || slices.Contains(r.Out, player):
		return nil, nil
	}
	return &Event{Type: satOut, Player: player}, nil
}

// missing are the people whom a round waits for, and who have no seat.
func (r *Room) missing() (players []string) {
	for _, m := range r.Round.Members {
		if m.Expected && m.Level == "" && r.SeatOf(m.Player) == nil && !slices.Contains(r.Out, m.Player) {
			players = append(players, m.Player)
		}
	}
	return players
}

// complete reports whether a round has all who will come. The first of a series also
// waits for a host who does not play, who may know of more.
func (r *Room) complete() bool {
	waitsForHost := r.Round != nil && r.Round.Number == 1 && r.Seat(r.Host) == nil
	return r.Round != nil && len(r.Seats) > 1 && r.any((*Seat).Human) && len(r.missing()) == 0 && !waitsForHost
}

// findHost gives a round's Host the seat of the party's host, or of who stands in while they are away.
func (r *Room) findHost() {
	if r.chair.Connected() || r.SeatOf(r.standIn) == nil {
		r.standIn = ""
	}
	r.Host = noSeat
	for _, player := range []string{r.Round.Host, r.standIn} {
		if seat := r.SeatOf(player); seat != nil {
			r.Host = seat.Number
		}
	}
}

// hostAway is since when a round's party's host has had no socket in any round, or 0.
func (r *Room) hostAway() int64 {
	switch {
	case r.chair == nil || r.chair.Connected():
		return 0
	case !r.chair.Visited && r.Round.HostAway != 0:
		return min(r.Round.HostAway, r.chair.awaySince)
	}
	return r.chair.awaySince
}

// heir is the person here who is next to be host: in a round, whoever has been in its party longest.
func (r *Room) heir() *Seat {
	if r.Round == nil {
		return r.connectedHuman()
	}
	for _, m := range r.Round.Members {
		if seat := r.SeatOf(m.Player); seat != nil && seat.Connected() {
			return seat
		}
	}
	return nil
}

// acting is the seat, or the chair, of who acts as host.
func (r *Room) acting() *Seat {
	if r.Round != nil && r.standIn == "" {
		return r.chair
	}
	return r.Seat(r.Host)
}

// Followed are the seats whose presence is in the log, and a round's chair, which
// is its party's host whether or not they play.
func (r *Room) Followed() []*Seat {
	if r.chair == nil {
		return r.Seats
	}
	return append(slices.Clip(r.Seats), r.chair)
}
