package race_test

import (
	"encoding/json"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func optionsOf(t *testing.T, text string) (model.Options, error) {
	var request race.Request
	testkit.Must(t, json.Unmarshal([]byte(text), &request))
	return request.Options()
}

func TestOptionsHaveDefaults(t *testing.T) {
	for text, want := range map[string]model.Options{
		`{}`:                                {Variant: "double", Seats: 2, TimeLimit: 900, Countdown: 3, Undo: true, Watch: "fair"},
		`{"seats":1,"seed":" A  b "}`:       {Variant: "double", Seats: 1, Seed: "a b", Countdown: 3, Undo: true, Watch: "fair"},
		`{"seats":1,"timeLimit":5}`:         {Variant: "double", Seats: 1, TimeLimit: 5, Countdown: 3, Undo: true, Watch: "fair"},
		`{"difficulty":"any","undo":false}`: {Variant: "double", Seats: 2, TimeLimit: 900, Countdown: 3, Watch: "fair"},
	} {
		got, err := optionsOf(t, text)
		testkit.Must(t, err)
		testkit.Want(t, text, got, want.WithDefaults())
	}
}

func TestBadOptionsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"seats":0}`: "seats must be 1 to 50", `{"seats":51}`: "not 51", `{"timeLimit":7201}`: "timeLimit", `{"countdown":31}`: "countdown",
		`{"variant":"spider"}`: "unknown variant", `{"watch":"all"}`: "open, fair or progress", `{"seed":" "}`: "seed is empty",
		`{"difficulty":"cruel"}`: "easy, medium or hard", `{"seed":"a","difficulty":"easy"}`: "not both",
	} {
		_, err := optionsOf(t, text)
		testkit.WantError(t, err, want)
	}
}
