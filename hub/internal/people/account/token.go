package account

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"github.com/canfield-race/canfield/hub/model"
)

// A token is a player's id, a dot and a secret, so that checking it takes one read.
const (
	idLength     = 14 // 70 bits
	secretLength = 26
)

func hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// derive gives a secret that only someone who knows all the parts can tell.
func derive(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "/")))
	return base32.StdEncoding.EncodeToString(sum[:])[:secretLength]
}

// firstToken is the token that a player begins with. Their id follows from its
// secret, so it proves itself before anything is stored.
func firstToken(site, secret string) string {
	return strings.ToLower(derive("id", site, secret)[:idLength]) + "." + secret
}

func isID(text string) bool {
	text = strings.TrimPrefix(text, model.BotPrefix)
	return len(text) == idLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// IsToken reports whether a text has the form of a token, whether or not it is anyone's.
func IsToken(text string) bool {
	_, _, ok := splitToken(text)
	return ok
}

var tokenInText = regexp.MustCompile(fmt.Sprintf(`(?:%s)?[a-z2-7]{%d}\.[A-Z2-7]{%d}`, model.BotPrefix, idLength, secretLength))

// FindToken gives the first token in a text, or "".
func FindToken(text string) string { return tokenInText.FindString(text) }

// OwnerOf is the id of the player whose token this claims to be.
func OwnerOf(token string) string {
	id, _, _ := splitToken(token)
	return id
}

func splitToken(token string) (id, secret string, ok bool) {
	id, secret, _ = strings.Cut(token, ".")
	return id, secret, isID(id)
}
