package plaintext

import (
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

const family = "👨\u200d👩\u200d👧\u200d👦"

func TestLineIsTidied(t *testing.T) {
	for typed, want := range map[string]string{
		" a \t\r\n b\u00a0\u2028c ":       "a b c",
		"a\x00\x1b\x7f\u009bb":            "ab",
		"\ufeffa\u202e\u2066\u200fb":      "ab",
		"a \x00 b":                        "a b",
		"e\u0301":                         "\u00e9",
		"e\x00\u0301":                     "\u00e9",
		"<&>":                             "<&>",
		"می\u200cرو":                      "می\u200cرو",
		strings.Repeat(family, 5):         strings.Repeat(family, 5),
		"x" + strings.Repeat("\u0301", 9): "x" + strings.Repeat("\u0301", 9),
	} {
		got, err := Clean("refusal.name", typed, 5)
		testkit.Must(t, err)
		testkit.Want(t, "the line", got, want)
	}
}

func TestRefusalNamesWhatIsWrong(t *testing.T) {
	for message, lines := range map[string][]string{
		"a name must be UTF-8 text":                             {"a\xff"},
		"a name cannot be empty":                                {"", " \n", "\x00", "\u200b\u200d", "\u2800", "\u3164", "\u0301", "\ufe0f"},
		"a name cannot pile more than 9 marks on one character": {"x" + strings.Repeat("\u0301", 10), "x" + strings.Repeat("\u0301", 100)},
		"a name can have at most 5 characters, and this has 6":  {"abcdef", "abc  de", strings.Repeat(family, 6)},
	} {
		for _, typed := range lines {
			_, err := Clean("refusal.name", typed, 5)
			testkit.WantError(t, err, message)
			testkit.Want(t, "a bad request", refusal.Is(err, refusal.BadRequest), true)
		}
	}
}
