package parties

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/rooms"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Snapshot is a party at one moment. It never changes.
type Snapshot struct {
	party.State
	// Name is the one that the party was given, or "".
	Name string
	// Current is the present round, or nil if that room is gone or yet to come.
	Current *race.Summary
	Now     int64
}

// Look gives a party as it is stored now.
func (ps *Parties) Look(ctx context.Context, code string) (*Snapshot, error) {
	state, now, err := ps.logs.read(ctx, code)
	if err != nil {
		return nil, err
	} else if !state.Exists() {
		return nil, ErrNoParty
	}
	s := &Snapshot{State: *state.AsOf(now), Now: now}
	if s.Name, err = ps.names.get(ctx, &state); err != nil || state.Room == "" {
		return s, err
	}
	room, err := ps.rounds.rooms.Snapshot(ctx, state.Room)
	if err == nil {
		s.Current = room.Summary
	} else if !errors.Is(err, rooms.ErrNoRoom) {
		return nil, err
	}
	return s, nil
}

// Has reports whether a player is a member.
func (ps *Parties) Has(ctx context.Context, code, player string) (bool, error) {
	state, _, err := ps.logs.read(ctx, code)
	return state.Exists() && state.Member(player) != nil, err
}

// maxSteps is enough to count a round, give up the next, and deal another.
const maxSteps = 4

// Visit is Look for someone who comes. Unless the series is over, it gives a round that
// is not: a party that rested deals again, and what a dead node left undone is done.
func (ps *Parties) Visit(ctx context.Context, code string) (*Snapshot, error) {
	for step := 0; ; step++ {
		s, err := ps.Look(ctx, code)
		if err != nil || s.Stage == party.Crowned || (s.Stage == party.Playing && s.Current != nil && !s.Current.Phase.Over()) || step == maxSteps {
			return s, err
		}
		var stuck *change
		err = ps.logs.decide(ctx, code, func(p *party.Party, _ int64) (*party.Event, error) {
			if stuck = nil; p.Stage != party.Resting {
				stuck = &change{state: new(p.State), nextRoom: p.NextRoom()}
			}
			return p.Wake()
		})
		if err == nil && stuck != nil {
			err = ps.rounds.update(ctx, *stuck)
		}
		if err != nil {
			return nil, err
		}
	}
}

// Named are the people whose names the party shows, in the order that they came, and some more.
func (s *Snapshot) Named(more ...string) (players []string) {
	add := func(m party.Member) {
		if !m.Bot() && !slices.Contains(players, m.Player) {
			players = append(players, m.Player)
		}
	}
	for _, m := range slices.Concat(s.Members, s.Removed) {
		add(m)
	}
	for _, result := range s.Results {
		for _, racer := range result.Racers {
			add(racer.Member)
		}
	}
	for _, champion := range s.Champions {
		add(champion)
	}
	for _, week := range s.Weeks {
		add(party.Member{Player: week.Player})
	}
	for _, player := range append([]string{s.Host}, more...) {
		add(party.Member{Player: player})
	}
	return players
}

// View is a party as one viewer sees it.
type View struct {
	*Snapshot
	// Player is "" for someone anonymous.
	Player string
	Names  visibility.Names
}

// Title is the party's name, or else says whose it is.
func (v View) Title() string { return cmp.Or(v.Name, v.Names(v.Host)+"’s party") }

// Shown is a member as the protocol gives them.
func (v View) Shown(m party.Member) protocol.Member {
	if m.Bot() {
		return protocol.Member{Player: m.Player, Name: race.BotName(m.Level, m.Name-1), Kind: string(race.Bot), Level: m.Level}
	}
	return protocol.Member{Player: m.Player, Name: v.Names(m.Player), Kind: string(race.Human), Bot: race.IsBot(m.Player), HeadStart: m.HeadStart.Within(v.Options)}
}

// Message is the view as the protocol gives it.
func (v View) Message() protocol.Party {
	m := protocol.Party{
		Code: v.Code, Name: v.Title(), Host: v.Acting(v.Current), Locked: v.Locked, Options: protocol.OptionsOf(v.Options),
		Rounds: v.Length(), Series: v.Series, Round: v.Round, Room: v.Room, Now: v.Now,
		Members: []protocol.Member{}, Standings: []protocol.Standing{}, Results: []protocol.Result{},
	}
	if m.Host != v.Host {
		m.StandsInFor = v.Host
	}
	if refused := v.Admits(v.Player); refused != nil && v.Member(v.Player) == nil {
		m.Barred = refused.Error()
	}
	for _, member := range v.Members {
		m.Members = append(m.Members, v.Shown(member))
	}
	for _, member := range v.Removed {
		m.Removed = append(m.Removed, v.Shown(member))
	}
	for _, champion := range v.Champions {
		m.Champions = append(m.Champions, v.Shown(champion))
	}
	for _, s := range v.Standings() {
		m.Standings = append(m.Standings, protocol.Standing{Player: s.Player, Name: v.Shown(s.Member).Name, Points: s.Points, Place: s.Place, Firsts: s.Firsts})
	}
	for i, result := range v.Results {
		m.Results = append(m.Results, protocol.Result{Round: i + 1, Room: result.Room})
		if winner := result.Winner(); winner != nil {
			m.Results[i].Winner = winner.Player
		}
	}
	if v.Stage == party.Crowned {
		m.NewSeriesOpensAt = v.RenewalOpensAt()
	}
	if champion := v.Champion(); champion != nil {
		m.Champion = champion.Player
	}
	return m
}
