package plaintext

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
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
type Distinct struct {
	// taken has, for each skeleton in use, the last number tried after it, or 1.
	taken map[string]int
}

// Add gives the name as it is to be shown.
func (d *Distinct) Add(name string) string {
	if d.taken == nil {
		d.taken = map[string]int{}
	}
	bare := Skeleton(name)
	shown, skeleton := name, bare
	for d.taken[skeleton] > 0 {
		d.taken[bare]++
		shown = fmt.Sprint(name, " ", d.taken[bare])
		skeleton = Skeleton(shown)
	}
	d.taken[skeleton] = 1
	return shown
}

// Tagged tells apart some names, by their owners' ids, that are in no lasting order. Each that looks like
// another gets four digits that follow from the id, and so are the same in every list.
func Tagged(names map[string]string) map[string]string {
	alike := map[string]int{}
	for _, name := range names {
		alike[Skeleton(name)]++
	}
	var distinct Distinct // for equal digits, and for a name that imitates them
	shown := map[string]string{}
	for _, id := range slices.Sorted(maps.Keys(names)) {
		name := names[id]
		if alike[Skeleton(name)] > 1 {
			name = fmt.Sprintf("%s #%04d", name, crc32.ChecksumIEEE([]byte(id))%10_000)
		}
		shown[id] = distinct.Add(name)
	}
	return shown
}
