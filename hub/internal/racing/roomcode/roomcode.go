// Package roomcode makes room codes, and reads them as people type them.
package roomcode

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// The alphabet leaves out 0 O, 1 I L, 5 S, 8 B, U V and Z, which look like each
// other or like 2. Ten of its 24 characters hold 45 bits.
const (
	alphabet = "234679ACDEFGHJKMNPQRTWXY"
	length   = 10
)

// New makes a random code.
func New() string { return Derive(rand.Text()) }

// Derive gives the code that a secret stands for. Stored rooms are found by
// it, so it never changes.
func Derive(secret string) string {
	sum := sha256.Sum256([]byte("canfield/v1/room/" + secret))
	code, number := make([]byte, length), binary.BigEndian.Uint64(sum[:])
	for i := range code {
		code[i], number = alphabet[number%uint64(len(alphabet))], number/uint64(len(alphabet))
	}
	return string(code)
}

var inLink = regexp.MustCompile(`(?i)/(?:r|rooms)/([^/?#\s]+)`)

// Parse reads a code in any letter case, with spaces, dashes or punctuation
// in and around it, or from a link to its room.
func Parse(typed string) (string, error) {
	typed = norm.NFKC.String(typed)
	if link := inLink.FindStringSubmatch(typed); link != nil {
		typed = link[1]
		if unescaped, err := url.PathUnescape(typed); err == nil {
			typed = unescaped
		}
	}
	code := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, typed))
	if len(code) != length {
		return "", refusal.New(refusal.NotFound, "a room code has %d letters and digits, and this one has %d", length, len(code))
	}
	for _, r := range code {
		if !strings.ContainsRune(alphabet, r) {
			return "", refusal.New(refusal.NotFound, "room codes never contain %q: check that character", r)
		}
	}
	return string(code), nil
}
