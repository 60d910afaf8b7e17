package rules

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const maxSeedLength = 64

// NormalizeSeed turns a typed seed into the one form that is dealt, so that
// spacing, letter case and Unicode composition do not change the cards.
func NormalizeSeed(typed string) (string, error) {
	if !utf8.ValidString(typed) {
		return "", errors.New("the seed is not valid UTF-8 text")
	}
	seed := norm.NFC.String(strings.ToLower(norm.NFC.String(foldSpace(typed))))
	switch length := utf8.RuneCountInString(seed); {
	case length == 0:
		return "", errors.New("the seed is empty")
	case length > maxSeedLength:
		return "", fmt.Errorf("the seed has %d characters, and the most is %d", length, maxSeedLength)
	case strings.ContainsFunc(seed, unicode.IsControl):
		return "", errors.New("the seed holds a control character")
	}
	return seed, nil
}

// Commitment is the hash of a normalized seed that is shown before a game, so
// that players can check afterwards that the deal was not changed.
func Commitment(seed string) string {
	sum := sha256.Sum256([]byte("canfield/v1/commit/" + seed))
	return hex.EncodeToString(sum[:])
}
