package rules

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const cleanRecord = `canfield 1
variant: double
seed: vec café 11
undo: yes
date: 2026-12-25
player: Ada
moves: d@812 d@1650 u@3004
player: Bo
moves: d d
`

func TestRecordsAreReadAsSavedAndTyped(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanRecord)
	if err != nil {
		t.Fatal(err)
	}
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanRecord) }
	for name, text := range map[string]string{
		"clean":            cleanRecord,
		"CRLF":             edit("\n", "\r\n"),
		"CR":               edit("\n", "\r"),
		"byte-order mark":  "\ufeff" + cleanRecord,
		"UTF-16":           utf16,
		"blank lines":      "\n \n" + edit("\n", "\n\n\t\n"),
		"comments":         "# mine\n" + edit("moves: d d", "moves: d\n  # a pause\n d"),
		"no last newline":  strings.TrimSpace(cleanRecord),
		"upper case":       edit("canfield", "CANFIELD", "seed: vec café", "SEED: VEC CAFÉ", "double", "Double", "moves: d d", "Moves: D D"),
		"variant's title":  edit("double", "Double Canfield"),
		"decomposed seed":  edit("é", "e\u0301"),
		"commas":           edit(" d@1650 ", ",d@1650 , ", "d d", "d;d,"),
		"odd spaces":       edit(" ", "\u00a0\t", "d d", "d\u200bd"),
		"spaces around @":  edit("@", " @ ", ": ", " : "),
		"full-width moves": edit("moves: d d", "moves：ｄ，ｄ"),
		"moves run on":     edit("moves: d d", "moves:\nd\nmoves: d"),
		"undo left out":    edit("undo: yes\n", ""),
	} {
		record, err := ParseRecord([]byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if record.String() != cleanRecord {
			t.Errorf("%s: read as\n%s", name, record)
		}
	}
}

func TestBadRecordsNameTheCause(t *testing.T) {
	const head, second = "canfield 1\nvariant: double\nseed: vec-0\n", "canfield 2\nvariant: canfield\nseed: vec-0\n"
	for text, want := range map[string]string{
		"":                                       `the record is empty: it begins with "canfield 1"`,
		"hello":                                  `line 1: a record begins with "canfield 1", not "hello"`,
		"canfield 3":                             "line 1: the record is version 3, and this program reads versions 1 and 2",
		second + "player: A":                     `the record is version 2, and has no "goal:" line`,
		second + "goal: many":                    `line 4: "goal:" needs a number of cards, not "many"`,
		second + "goal: 53\nplayer: A":           "line 4: the goal is 53 cards, and Canfield, draw 3 has 52",
		second + "goal: 5\ngoal: 6":              `line 5: "goal:" is given again, after line 4`,
		second + "goal: 5\nhead start: 1":        `line 5: "head start:" needs a "player:" line before it`,
		"canfield 1\nseed: a":                    `the record has no "variant:" line`,
		"canfield 1\nvariant: double":            `the record has no "seed:" line`,
		"canfield 1\nvariant: spider":            `line 2: unknown variant "spider": use double, canfield or canfield-easy`,
		"canfield 1\nseed: caf\xe9":              "line 2: this is not UTF-8 text: save the record as UTF-8",
		head:                                     `the record has no "player:" line`,
		head + "seed: b":                         `line 4: "seed:" is given again, after line 3`,
		head + "moves: d":                        `line 4: "moves:" needs a "player:" line before it`,
		head + "player: A\nd d":                  `line 5: expected "key: value", such as "moves: d wf", and found "d d"`,
		head + "player: A\nmove: d":              `line 5: the key is "moves:", not "move:"`,
		head + "player: A\nmoves:\ncanfield 1":   "line 6: a second record begins here: keep each in a file of its own",
		head + "player: A\nmoves: d\n\nd x9":     `line 7: move 3 of A: "x9" is not a move: moves look like d, wf, r2, 13, t12 or u`,
		head + "player: A\nmoves: d@1.5":         `line 5: move 1 of A: the time in "d@1.5" must be whole milliseconds, as in d@1650`,
		head + "player: A\nmoves: d\r\n d 12":    "line 6: move 3 of A, 12: 5♦ goes on a black 6",
		head + "undo: No\nplayer: A\nmoves: d u": "line 6: move 2 of A, u: undo is turned off in this game",
	} {
		record, err := ParseRecord([]byte(text))
		if err == nil {
			_, err = record.Replay()
		}
		if err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestOnlyAGoalNeedsVersion2(t *testing.T) {
	const rest = "variant: double\nseed: a\nundo: yes\n"
	for typed, written := range map[string]string{
		"canfield 2\nGoal : ２６\n" + rest + "player: A\nHead start: 3":      "canfield 2\n" + rest + "goal: 26\nplayer: A\nhead start: 3\nmoves:\n",
		"canfield 1\n" + rest + "goal: 26\nplayer: A":                      "canfield 2\n" + rest + "goal: 26\nplayer: A\nmoves:\n",
		"canfield 1\n" + rest + "goal: beat Bo\nhead start: no\nplayer: A": "canfield 1\n" + rest + "goal: beat Bo\nhead start: no\nplayer: A\nmoves:\n",
	} {
		if record, err := ParseRecord([]byte(typed)); err != nil || record.String() != written {
			t.Errorf("%q is written as %q, %v", typed, record, err)
		}
	}
}

func TestWrittenRecordReplaysAndKeepsNamesAsText(t *testing.T) {
	_, line := wonGame(t)
	player := RecordedPlayer{Name: "Eve\nmoves: 12"}
	for i, m := range line {
		player.Moves = append(player.Moves, RecordedMove{Move: m, Timed: true, Milli: int64(i) * 900})
	}
	written := Record{Variant: Double, Seed: "vec café 11", Players: []RecordedPlayer{player}}
	read, err := ParseRecord([]byte(written.String()))
	if err != nil {
		t.Fatal(err)
	}
	games, err := read.Replay()
	if err != nil || !games[0].Won() || read.Players[0].Name != "Eve moves: 12" {
		t.Errorf("replaying gave %v for %q", err, read.Players[0].Name)
	}
}

func FuzzParseRecord(f *testing.F) {
	f.Add([]byte(cleanRecord))
	f.Add([]byte("\xff\xfec\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		record, err := ParseRecord(data)
		if err != nil {
			return
		}
		_, _ = record.Replay() // may refuse, must not panic
		again, err := ParseRecord([]byte(record.String()))
		if err != nil || again.String() != record.String() {
			t.Errorf("written as\n%s\nand read back as\n%v, %v", record, again, err)
		}
	})
}

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"d", "WF", "t12", "6f", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := ParseMove(text); err == nil && !strings.EqualFold(m.String(), text) {
			t.Errorf("%q read as %q", text, m)
		}
	})
}
