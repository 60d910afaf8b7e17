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

func TestLineNeedsACharacterThatDrawsSomething(t *testing.T) {
	for what, lines := range map[string][]string{
		"unassigned":        {"\u0378", "\u2072", "\ufb37", "\U00050000"},
		"for private use":   {"\ue000", "\uf8ff", "\U000f0000"},
		"blank by design":   {"\U00013441", "\U00013442", "\u303f", "\u2800", "\ufffc", "\U0001d159"},
		"ignorable":         {"\u115f\u1160", "\uffa0", "\u00ad", "\U000e0041", "\ufff0"},
		"several of a kind": {"\u0378 \ue000\u0301\u200d"},
	} {
		for _, typed := range lines {
			if got, err := Clean("refusal.name", typed, 5); err == nil {
				t.Errorf("%+q is accepted, and is %s", got, what)
			}
		}
	}
	// The last two are an emoji and an ideograph that are newer than Go's tables.
	for _, typed := range []string{"7", ".", "_", "♠", "\ue000a", "\U0001fae9", "\U0002ebf0"} {
		_, err := Clean("refusal.name", typed, 5)
		testkit.Must(t, err)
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
