package model_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestOptionsComeBackFromTheirForm(t *testing.T) {
	want := model.Options{Variant: "canfield", Seats: 3, Seed: "12", TimeLimit: 60, Undo: true, Watch: "open", Difficulty: "easy", Goal: 6}
	text, err := json.Marshal(model.FromForm(want.Form()))
	testkit.Must(t, err)
	got := model.Options{Listed: true, Countdown: 9}
	testkit.Must(t, json.Unmarshal(text, &got))
	testkit.Want(t, "the options", got, want)
}

func TestBlankFieldIsLeftOutAndAWrongOneStaysText(t *testing.T) {
	chosen := model.FromForm(url.Values{"seed": {" "}, "seats": {"many"}, "goal": {" 7 "}, "listed": {"perhaps"}, "player": {"p1"}})
	testkit.Want(t, "what is chosen", fmt.Sprintf("%#v", chosen), `map[string]interface {}{"goal":7, "listed":"perhaps", "seats":"many"}`)
}
