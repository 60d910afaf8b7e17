package protocol

import (
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
)

var badMessages = map[string]string{
	`hello`:                              `a message is one JSON object with a "type"`,
	`[]`:                                 `a message is one JSON object with a "type"`,
	`{"n":1}`:                            `a message is one JSON object with a "type"`,
	`{"type":"move","move":"d"}`:         `a move needs "n" and "move"`,
	`{"type":"move","n":"1","move":"d"}`: `"n" cannot be a string`,
	`{"type":"remove"}`:                  `remove needs a "seat" or a "player"`,
}

func TestBadMessagesNameTheCause(t *testing.T) {
	for text, want := range badMessages {
		if _, err := Parse([]byte(text)); !refusal.Is(err, refusal.BadMessage) || err.Error() != want {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"type":"move","n":13,"move":"wf","card":"7H","later":true}`))
	for text := range badMessages {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		q, err := Parse(data)
		if err != nil && !refusal.Is(err, refusal.BadMessage) {
			t.Errorf("%q: %v is no refusal", data, err)
		}
		if err == nil && (q.Type == Move && q.N == nil || q.Type == Remove && q.Seat == nil) {
			t.Errorf("%q passed without a field that it needs", data)
		}
	})
}
