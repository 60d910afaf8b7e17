package plaintext

import (
	"fmt"
	"strings"
	"testing"
)

func TestNamesThatLookAlikeAreNumbered(t *testing.T) {
	for names, want := range map[string]string{
		"Ada|Bo|Ada|ADA":             "Ada|Bo|Ada 2|ADA 3",
		"Ada|Ada 2|Ada":              "Ada|Ada 2|Ada 3",
		"Ada|Ada|Ada 2":              "Ada|Ada 2|Ada 2 2",
		"Ada|\u0410da|A\u200bda|Ａｄａ": "Ada|\u0410da 2|A\u200bda 3|Ａｄａ 4",
		"Bill|BiII|bill":             "Bill|BiII 2|bill 3",
		"Zoe|Zoë|李|李":                "Zoe|Zoë|李|李 2",
	} {
		var distinct Distinct
		var shown []string
		for name := range strings.SplitSeq(names, "|") {
			shown = append(shown, distinct.Add(name))
		}
		if got := strings.Join(shown, "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTagIsTheSameInEveryListAndCannotBeImitated(t *testing.T) {
	pair := Tagged(map[string]string{"b": "Ada", "c": "\u0410da", "d": "Bo"})
	if pair["b"] == "Ada" || pair["d"] != "Bo" {
		t.Errorf("got %q", pair)
	}
	more := Tagged(map[string]string{"a": "ada", "b": "Ada", "e": pair["b"]})
	if more["b"] != pair["b"] || more["e"] == more["b"] {
		t.Errorf("got %q after %q", more, pair)
	}
}

func TestEqualNamesCostAboutWhatOthersDo(t *testing.T) {
	work := func(name func(int) string) float64 {
		return testing.AllocsPerRun(3, func() {
			var distinct Distinct
			for i := range 50 {
				distinct.Add(name(i))
			}
		})
	}
	equal, different := work(func(int) string { return "Ada" }), work(func(i int) string { return fmt.Sprint("Ada ", i) })
	if equal > 3*different {
		t.Errorf("%v allocations for 50 equal names, and %v for 50 different ones", equal, different)
	}
}
