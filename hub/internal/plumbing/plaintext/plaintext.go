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
// text around it. It refuses a line that shows nothing or has more than most
// characters, with the messages whose ids begin with what.
func Clean(what, typed string, most int) (string, error) {
	if !utf8.ValidString(typed) {
		return "", refusal.New(refusal.BadRequest, what+".notText")
	}
	text := strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\ufeff') {
			return -1
		}
		return r
	}, typed)
	text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	if !strings.ContainsFunc(text, shows) {
		return "", refusal.New(refusal.BadRequest, what+".empty")
	}
	length := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); length++ {
		if len(characters.Runes()) > maxCodePoints {
			return "", refusal.New(refusal.BadRequest, what+".marks", "most", maxCodePoints-1)
		}
	}
	if length > most {
		return "", refusal.New(refusal.BadRequest, what+".long", "most", most, "length", length)
	}
	return text, nil
}

func shows(r rune) bool {
	// Unicode files these as symbols, and fonts draw nothing for them: the blank braille
	// pattern, the object replacement character and the null notehead.
	const blanks = "\u2800\ufffc\U0001d159"
	return !strings.ContainsRune(blanks, r) && !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Noncharacter_Code_Point, unicode.Other_Default_Ignorable_Code_Point)
}
