package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/schedule"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/roomcode"
)

// PairingLife is how long a code is good.
const PairingLife = 10 * time.Minute

const (
	// A code's first characters name its record, so that a wrong try can be counted against it.
	// The other six leave a guesser maxWrongTries chances in 191 million.
	nameLength    = 4
	maxWrongTries = 5
	// maxDraws bounds the search for a name that no other code has.
	maxDraws = 30
)

var errBadCode = refusal.New(refusal.NotFound, "refusal.badPairing")

// Pairing is a code that signs one more device in, as its maker sees it.
type Pairing struct {
	// ID is no secret. With it, the device that made the code can work that out again.
	ID string
	// Code is "" once it no longer works, and Used says whether that is why.
	Code  string
	Until int64
	Used  bool
}

// pairing is a code as stored.
type pairing struct {
	Player string `json:"player"`
	// Maker is the id of the device that made it, or "" for the server's host.
	Maker string `json:"maker,omitempty"`
	Hash  string `json:"hash"`
	Until int64  `json:"until"`
	Wrong int    `json:"wrong,omitempty"`
	// Taker is the id of the device that has used it, and Done is set once the player has that device.
	Taker string `json:"taker,omitempty"`
	Done  bool   `json:"done,omitempty"`
	// Try is new at each try, since the store takes two writes of one value for one.
	Try string `json:"try,omitempty"`
}

func pairingKey(name string) string { return "pairing/" + name }

func (c Caller) codeWith(id string) string { return roomcode.Derive(derive("pairing", c.Token, id)) }

// worksFor takes the code's player as they are now, or nil if they are gone.
func (r *pairing) worksFor(p *Player, now int64) bool {
	return p != nil && now < r.Until && r.Wrong < maxWrongTries && (r.Maker == "" || p.HasDevice(r.Maker))
}

// NewPairing makes a code for a caller who is stored.
func (ps Passes) NewPairing(ctx context.Context, c Caller) (Pairing, error) {
	return ps.newPairing(ctx, pairing{Player: c.ID, Maker: c.Device()}, c.codeWith)
}

// NewPairingFor makes a code for a player who may have no device, and so is only for the server's host.
func (ps Passes) NewPairingFor(ctx context.Context, id string) (*Player, Pairing, error) {
	p, _, err := ps.accounts.read(ctx, id)
	if err != nil {
		return nil, Pairing{}, err
	} else if p == nil {
		return nil, Pairing{}, errNoPlayer(id)
	}
	made, err := ps.newPairing(ctx, pairing{Player: id}, roomcode.Derive)
	return p, made, err
}

func (ps Passes) newPairing(ctx context.Context, record pairing, codeWith func(id string) string) (Pairing, error) {
	for range maxDraws {
		id := rand.Text()
		code := codeWith(id)
		record.Hash, record.Until = hash(code), ps.accounts.runner.In(PairingLife)
		if err := ps.expiry.Add(ctx, code[:nameLength], record.Until); err != nil {
			return Pairing{}, err
		}
		stored, err := store.UpdateJSON(ctx, ps.accounts.store, pairingKey(code[:nameLength]), func(other *pairing) (*pairing, error) { return cmp.Or(other, &record), nil })
		if err != nil {
			return Pairing{}, err
		} else if stored.Hash == record.Hash {
			return Pairing{ID: id, Code: code, Until: record.Until}, nil
		}
	}
	return Pairing{}, errors.New("nearly every name of a pairing is taken")
}

// Pairing tells what has become of a code that the caller's device made. An id gives one code
// that nobody can choose, so this is no way to guess.
func (ps Passes) Pairing(ctx context.Context, c Caller, id string) (Pairing, error) {
	code, shown := c.codeWith(id), Pairing{ID: id}
	r, err := store.GetOne[pairing](ctx, ps.accounts.store, pairingKey(code[:nameLength]))
	switch {
	case r == nil || r.Maker != c.Device() || r.Hash != hash(code):
	case r.Done:
		shown.Used = true
	case r.worksFor(&c.Player, ps.accounts.runner.Now()):
		shown.Code, shown.Until = code, r.Until
	}
	return shown, err
}

// tryCode finds a code's player, and the token that the device has or will get. With take, the code is that device's from then on.
// A try counts only if it is written, a right one too, so tries that come at once are judged one after the other.
func (ps Passes) tryCode(ctx context.Context, pass Pass, take bool) (p *Player, t try, err error) {
	if len(pass.Text) < nameLength {
		return nil, t, errBadCode
	}
	var right bool
	t.pairing, err = store.UpdateJSON(ctx, ps.accounts.store, pairingKey(pass.Text[:nameLength]), func(r *pairing) (_ *pairing, err error) {
		if r == nil {
			return nil, errBadCode
		}
		if p, _, err = ps.accounts.read(ctx, r.Player); err != nil {
			return nil, err
		} else if !r.worksFor(p, ps.accounts.runner.Now()) {
			return nil, errBadCode
		}
		r.Try, right, t.token = rand.Text(), r.Hash == hash(pass.Text), pass.tokenFor(p)
		if !right {
			r.Wrong++
		} else if take && r.Taker == "" && !p.TakesToken(t.token) {
			r.Taker = deviceID(hash(t.token))
		}
		return r, nil
	})
	if err != nil {
		return nil, try{}, err
	} else if !right || !t.allows(p) {
		return nil, try{}, errBadCode
	}
	return p, t, nil
}

// try is a code's record, and the token of the device that has shown the code.
type try struct {
	*pairing
	token string
}

// allows lets the device that has taken a code show it again, but not to come back after it was signed out.
func (t try) allows(p *Player) bool {
	return t.Taker == "" || (t.Taker == deviceID(hash(t.token)) && (!t.Done || p.TakesToken(t.token)))
}

// redeemCode leaves the code good if the device is that player already.
func (ps Passes) redeemCode(ctx context.Context, pass Pass) (Caller, error) {
	p, t, err := ps.tryCode(ctx, pass, true)
	if err != nil {
		return Caller{}, err
	} else if t.Taker == "" || t.Done {
		return Caller{*p, true, t.token}, nil
	}
	c, err := ps.signIn(ctx, t.token, errBadCode, func(p *Player) bool { return t.worksFor(p, ps.accounts.runner.Now()) })
	if err != nil {
		return Caller{}, err
	}
	_, err = store.UpdateJSON(ctx, ps.accounts.store, pairingKey(pass.Text[:nameLength]), func(r *pairing) (*pairing, error) {
		if r != nil && r.Hash == t.Hash {
			r.Done = true
		}
		return r, nil
	})
	return c, err
}

func (ps Passes) sweepPairing(ctx context.Context, name string) (again int64, err error) {
	kept, err := store.UpdateJSON(ctx, ps.accounts.store, pairingKey(name), func(r *pairing) (*pairing, error) {
		if r != nil && r.Until <= ps.accounts.runner.Now() {
			return nil, nil
		}
		return r, nil
	})
	if kept == nil {
		return schedule.Done, err
	}
	return kept.Until, err
}
