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

// blanks are filed as letters or symbols, and no property of Unicode says that they are empty: the blank braille
// pattern, the ideographic half fill space, the object replacement character, two hieroglyphs and the null notehead.
const blanks = "\u2800\u303f\ufffc\U00013441\U00013442\U0001d159"

// shows reports whether a character draws something by itself. What a font makes of one that is
// unassigned or for private use is its own affair, and often nothing.
func shows(r rune) bool {
	if unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point) || strings.ContainsRune(blanks, r) {
		return false
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) || (unicode.Is(unicode.Cn, r) && isSetAside(r))
}

// isSetAside reports whether Unicode keeps a code point for an ideograph or an emoji, which a phone may have
// before Go's tables do. The first are wide, and the second are what a joiner makes one character of.
func isSetAside(r rune) bool {
	return uniseg.StringWidth(string(r)) == 2 || uniseg.GraphemeClusterCount(string([]rune{r, '\u200d', r})) == 1
}
