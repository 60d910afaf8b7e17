package rules

import (
	"fmt"
	"strings"
)

// foldSpace trims text and makes each run of Unicode white space one space.
func foldSpace(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// quote shows a user's text in an error, cut to a length that stays readable.
func quote(text string) string {
	const most = 40
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
