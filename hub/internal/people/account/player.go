// Package account keeps guests: their names, and the tokens that prove who
// they are. Tokens are stored only as hashes.
package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// DeletedName stands for a player whose data is gone.
const DeletedName = "Deleted player"

const idLength = 14 // 70 bits

// ErrUnknown refuses a token that belongs to nobody.
var ErrUnknown = refusal.New(refusal.Unauthorized, "this token belongs to no player")

// Player is a guest as stored.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Tokens has the hash of each device's token.
	Tokens []string `json:"tokens"`
	// Link is the hash of the private link's token, if there is one.
	Link   string `json:"link,omitempty"`
	Banned bool   `json:"banned,omitempty"`
}

// Caller is a player, and the hash of the token that they came with.
type Caller struct {
	*Player
	Credential string
}

// Accepts reports whether a token's hash is still good. It is not for a nil Player.
func (p *Player) Accepts(credential string) bool {
	return p != nil && slices.Contains(p.Tokens, credential)
}

// NameOf is the name of a player who may have been deleted.
func NameOf(p *Player) string {
	if p == nil {
		return DeletedName
	}
	return p.Name
}

// Directory finds and changes players.
type Directory struct{ Store store.Store }

func key(id string) string { return "player/" + id }

// newToken holds the player's id, so that checking it takes one read.
func newToken(id string) string { return id + "." + rand.Text() }

func hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

func ownerOf(token string) (id string, ok bool) {
	id, _, _ = strings.Cut(token, ".")
	return id, len(id) == idLength && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// Create makes a player with a typed name, or a friendly one for a blank.
func (d Directory) Create(ctx context.Context, typedName string) (caller Caller, token string, err error) {
	p := &Player{ID: strings.ToLower(rand.Text()[:idLength]), Name: FriendlyName()}
	if strings.TrimSpace(typedName) != "" {
		if p.Name, err = CleanName(typedName); err != nil {
			return Caller{}, "", err
		}
	}
	token = newToken(p.ID)
	p.Tokens = []string{hash(token)}
	_, err = store.UpdateJSON(ctx, d.Store, key(p.ID), func(*Player) (*Player, error) { return p, nil })
	return Caller{p, hash(token)}, token, err
}

// Authenticate finds the player whom a token belongs to.
func (d Directory) Authenticate(ctx context.Context, token string) (Caller, error) {
	id, ok := ownerOf(token)
	if !ok {
		return Caller{}, ErrUnknown
	}
	found, err := d.Find(ctx, id)
	if err != nil {
		return Caller{}, err
	}
	if caller := (Caller{found[id], hash(token)}); caller.Accepts(caller.Credential) {
		return caller, nil
	}
	return Caller{}, ErrUnknown
}

// Find gives players by id, with nil for those who do not exist.
func (d Directory) Find(ctx context.Context, ids ...string) (map[string]*Player, error) {
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = key(id)
	}
	players, err := store.GetJSON[Player](ctx, d.Store, keys...)
	if err != nil {
		return nil, err
	}
	byID := make(map[string]*Player, len(ids))
	for i, id := range ids {
		byID[id] = players[i]
	}
	return byID, nil
}

// Rename gives a player a typed name, everywhere that they appear.
func (d Directory) Rename(ctx context.Context, id, typedName string) (*Player, error) {
	name, err := CleanName(typedName)
	if err != nil {
		return nil, err
	}
	return d.update(ctx, id, func(p *Player) error {
		p.Name = name
		return nil
	})
}

func (d Directory) update(ctx context.Context, id string, change func(*Player) error) (*Player, error) {
	return store.UpdateJSON(ctx, d.Store, key(id), func(p *Player) (*Player, error) {
		if p == nil {
			return nil, refusal.New(refusal.NotFound, "there is no player %.20q", id)
		}
		return p, change(p)
	})
}

// ResetName gives a player a friendly name in place of their own.
func (d Directory) ResetName(ctx context.Context, id string) (*Player, error) {
	return d.Rename(ctx, id, FriendlyName())
}

// SetBanned bans a player, who can then only watch, or lifts the ban.
func (d Directory) SetBanned(ctx context.Context, id string, banned bool) (*Player, error) {
	return d.update(ctx, id, func(p *Player) error {
		p.Banned = banned
		return nil
	})
}

// Delete removes a player's name and tokens.
func (d Directory) Delete(ctx context.Context, id string) error { return d.Store.Delete(ctx, key(id)) }
