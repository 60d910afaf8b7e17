package rules

import "strings"

// spell is a pile as a Board lists it.
func spell(cards []Card) string { return spellInto(new(strings.Builder), cards...) }
