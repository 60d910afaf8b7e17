package rules

import (
	"strings"
	"testing"
)

var typedSeeds = map[string]string{
	"  VEC-0 ":                 "vec-0",
	"ΟΔΟΣ":                     "οδοσ",
	"Vec\u00a0\t CAFE\u0301 1": "vec café 1",
	"J\u030c":                  "\u01f0", // composes only once lower-cased
	strings.Repeat("é", 64):    strings.Repeat("é", 64),
}

func TestNormalizeSeed(t *testing.T) {
	for typed, want := range typedSeeds {
		if got, err := NormalizeSeed(typed); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
	for typed, want := range map[string]string{
		"\t\n":                  "empty",
		strings.Repeat("x", 65): "65 characters",
		"a\x07b":                "control character",
		"caf\xe9":               "UTF-8",
	} {
		if _, err := NormalizeSeed(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", typed, err, want)
		}
	}
}

func FuzzNormalizeSeed(f *testing.F) {
	for typed := range typedSeeds {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		once, err := NormalizeSeed(typed)
		if err != nil {
			return
		}
		if twice, err := NormalizeSeed(once); twice != once || err != nil {
			t.Errorf("%q became %q, then %q, %v", typed, once, twice, err)
		}
	})
}
