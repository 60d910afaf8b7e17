package account

import (
	"strings"
	"testing"
)

func TestNamesInAnyScriptAreKept(t *testing.T) {
	for _, name := range []string{
		"Ada", "Zoë O'Neil", "李雷", "Дмитрий", "محمد", "نامه\u200cها", "श्रीनिवास", "👨‍👩‍👧‍👦", "<b>Eve</b>", "Abbot", "Ghost Rider",
		strings.Repeat("🇳🇿", MaxNameLength),
	} {
		if got, err := CleanName(name); got != name || err != nil {
			t.Errorf("%q: got %q, %v", name, got, err)
		}
	}
}

func TestNamesAreTidied(t *testing.T) {
	for typed, want := range map[string]string{"\tAda \n L": "Ada L", "Zoe\u0308": "Zoë", "\u202eadA\x00": "adA"} {
		if got, err := CleanName(typed); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestBadNamesNameTheCause(t *testing.T) {
	for typed, want := range map[string]string{
		"\u200b\u3164\u2800":                 "cannot be empty",
		strings.Repeat("x", MaxNameLength+1): "at most 32 characters, and this has 33",
		"x" + strings.Repeat("\u0336", 30):   "marks on one character",
		"caf\xe9":                            "UTF-8",
		"Ada (bot)":                          "label of a bot",
		"Ada ［ＢＯＴ］":                          "label of a bot",
		"Ada ( gho\u200dst )":                "label of a bot",
	} {
		if _, err := CleanName(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}
