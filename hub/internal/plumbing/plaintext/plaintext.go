// Package plaintext tidies one line that a user typed for others to read.
package plaintext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

// maxCodePoints in one character allows the longest emoji and the deepest
// stacks of real scripts, and no tower of accents.
const maxCodePoints = 10

// Clean makes typed one line in NFC, without controls or marks that turn the
// text around it. It refuses, as what, a line that shows nothing or has more
// than most characters.
func Clean(what, typed string, most int) (string, error) {
	if !utf8.ValidString(typed) {
		return "", refusal.New(refusal.BadRequest, "%s must be UTF-8 text", what)
	}
	text := strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\ufeff') {
			return -1
		}
		return r
	}, typed)
	text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	if !strings.ContainsFunc(text, shows) {
		return "", refusal.New(refusal.BadRequest, "%s cannot be empty", what)
	}
	length := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); length++ {
		if len(characters.Runes()) > maxCodePoints {
			return "", refusal.New(refusal.BadRequest, "%s cannot pile more than %d marks on one character", what, maxCodePoints-1)
		}
	}
	if length > most {
		return "", refusal.New(refusal.BadRequest, "%s can have at most %d characters, and this has %d", what, most, length)
	}
	return text, nil
}

func shows(r rune) bool {
	// Unicode files these as symbols, and fonts draw nothing for them: the blank braille
	// pattern, the object replacement character and the null notehead.
	const blanks = "\u2800\ufffc\U0001d159"
	return !strings.ContainsRune(blanks, r) && !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Noncharacter_Code_Point, unicode.Other_Default_Ignorable_Code_Point)
}
