package daily

import (
	"strings"
	"testing"
)

const today = Day("2026-12-25")

var spellings = map[string]Day{
	"2026-12-25": today, "2026/12/25/": today, "2026.12.25.": today, "20261225": today, "25.12.2026": today, "12/25/2026": today,
	"25 Dec 2026": today, "Friday, December 25th, 2026": today, "the 25th of december 2026": today, "2026-DEC-25": today,
	"２０２６年１２月２５日": today, "2026-12-25T08:00:00.5Z": today, "2026\u201312\u201325": today, "Today": today,
	"yesterday": "2026-12-24", "2026-3-4": "2026-03-04", "5/5/2026": "2026-05-05", "4 sept 2026": "2026-09-04", "29 Feb 2024": "2024-02-29",
}

func TestDatesAreReadInTheUsualSpellings(t *testing.T) {
	for typed, want := range spellings {
		if got, err := ParseDay(typed, today); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %s", typed, got, err, want)
		}
	}
}

func TestBadDatesSayWhichKindOfBad(t *testing.T) {
	for want, dates := range map[string][]string{
		"ambiguous":  {"03/04/2026", "25-12-26", "25 Dec 26"},
		"impossible": {"2026-02-29", "2026-13-01", "31 Nov 2026", "25/25/2026", "2026-00-10"},
		"future":     {"2026-12-26", "tomorrow", "1 Jan 2027"},
		"not a date": {"", "soon", "2026-12", "2026-12-25-1", "123456789", "May June 2026"},
	} {
		for _, typed := range dates {
			if _, err := ParseDay(typed, today); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", typed, err, want)
			}
		}
	}
}

func FuzzParseDay(f *testing.F) {
	for typed := range spellings {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if day, err := ParseDay(typed, today); err == nil && (day > today || day.Add(0) != day) {
			t.Errorf("%q read as %q", typed, day)
		}
	})
}
