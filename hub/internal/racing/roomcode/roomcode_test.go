package roomcode

import (
	"strings"
	"testing"
)

var spellings = []string{
	"K7MQ2XPDAF", "k7mq2xpdaf", " K7MQ2 XPDAF\n", "k7mq2-xpdaf.", "K7MQ2\u2013XPDAF", "“K7MQ2XPDAF”!", "Ｋ７ＭＱ２ＸＰＤＡＦ",
	"https://example.org/r/K7MQ2XPDAF", "example.org/R/k7mq2xpdaf/watch?x=1", "Race me: http://example.org:8080/r/K7MQ2XPDAF. Now!",
	"(https://example.org/r/K7MQ2%20XPDAF)",
}

func TestCodesAreReadAsTyped(t *testing.T) {
	for _, typed := range spellings {
		if code, err := Parse(typed); code != "K7MQ2XPDAF" || err != nil {
			t.Errorf("%q: got %q, %v", typed, code, err)
		}
	}
	for typed, want := range map[string]string{"": "this one has 0", "K7MQ2XPDA": "this one has 9", "K7MQ2XPDAO": "never contain 'O'"} {
		if _, err := Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

func TestNewCodesDifferAndUseTheWholeAlphabet(t *testing.T) {
	codes, used := map[string]bool{}, map[rune]bool{}
	for range 1000 {
		code := New()
		if read, err := Parse(code); read != code || err != nil || codes[code] {
			t.Fatalf("%q: read as %q, %v; seen before: %v", code, read, err, codes[code])
		}
		codes[code] = true
		for _, r := range code {
			used[r] = true
		}
	}
	if len(used) != len(alphabet) {
		t.Errorf("%d of %d characters were used", len(used), len(alphabet))
	}
}

func FuzzParse(f *testing.F) {
	for _, typed := range spellings {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if code, err := Parse(typed); err == nil && (len(code) != length || strings.Trim(code, alphabet) != "") {
			t.Errorf("%q read as %q", typed, code)
		}
	})
}

func TestDerivedCodesNeverChange(t *testing.T) {
	if code := Derive("vec-0/ada"); code != "XD9MXGPRXG" {
		t.Errorf("got %s", code)
	}
}

func TestCodesAreFoundInSentences(t *testing.T) {
	for _, typed := range append([]string{
		"the code is K7MQ2XPDAF, see you at 8", "Join us! Code: k7mq2 xpdaf", "we are at the party, K7MQ2-XPDAF", "K7M Q2X PDAF is tonight's",
		"come to example.org/p/K7MQ2XPDAF!", "コードはK7MQ2XPDAFです",
	}, spellings...) {
		if codes, err := Find(typed); err != nil || codes[0] != "K7MQ2XPDAF" {
			t.Errorf("%q: got %q, %v", typed, codes, err)
		}
	}
	for typed, want := range map[string]string{"K7MQ2XPDA": "this one has 9", "K7MQ2XPDAO": "never contain 'O'", "is this thing on, or is it not?": "no code in that text"} {
		if _, err := Find(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
	if codes, _ := Find(strings.Repeat("ACDEF ", 1000)); len(codes) != maxCandidates {
		t.Errorf("%d candidates", len(codes))
	}
}
