package plaintext

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

// Skeleton is the same for texts that a reader would take for each other: in another
// letter case or spacing, with invisible marks, or in a script that looks alike.
func Skeleton(text string) string {
	visible := strings.Map(func(r rune) rune {
		if shows(r) || (unicode.IsMark(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)) {
			return r
		}
		return -1
	}, norm.NFKC.String(text))
	// Capitals go first, since Unicode's table has I for l. That leaves i to be made one with them.
	return strings.ReplaceAll(confusables.Skeleton(strings.ToLower(confusables.Skeleton(visible))), "i", "l")
}

// Distinct tells names apart, by a number after each that looks like an earlier one.
// The zero value is ready to use.
type Distinct struct{ taken map[string]bool }

// Add gives the name as it is to be shown.
func (d *Distinct) Add(name string) string {
	if d.taken == nil {
		d.taken = map[string]bool{}
	}
	for shown, number := name, 2; ; shown, number = fmt.Sprint(name, " ", number), number+1 {
		if skeleton := Skeleton(shown); !d.taken[skeleton] {
			d.taken[skeleton] = true
			return shown
		}
	}
}
