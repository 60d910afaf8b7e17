// Package organise sets rooms up: it finds their deals and their opponents.
package organise

import (
	"context"
	"crypto/rand"
	"encoding/hex"

	"github.com/canfield-race/canfield/hub/internal/live"
	"github.com/canfield-race/canfield/hub/internal/race"
	"github.com/canfield-race/canfield/hub/internal/roomcode"
)

// Organiser is safe for concurrent use.
type Organiser struct {
	Rooms *live.Rooms
}

// Create makes a room with its host in seat 0, and gives its code.
func (o *Organiser) Create(ctx context.Context, host string, options race.Options) (string, error) {
	setup := newSetup(host, options)
	return setup.Code, o.Rooms.Create(ctx, setup)
}

func newSetup(host string, options race.Options) race.Setup {
	setup := race.Setup{
		Code: roomcode.New(), Kind: options.Kind(), Options: options, Deal: race.Deal{Seed: options.Seed},
		Entrants: []race.Entrant{{Player: host, Kind: race.Human}},
	}
	if options.Seed == "" {
		random := make([]byte, 16)
		rand.Read(random)
		setup.Deal.Seed = hex.EncodeToString(random)
	}
	return setup
}
