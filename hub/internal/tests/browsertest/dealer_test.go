package browsertest

import (
	"context"
	"encoding/json"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// dealer is the server for the tests in static/test. It plays one room through
// race and visibility with no clock, so that a test owns the time.
type dealer struct{ room *race.Room }

const dealtTo = "ada"

// answer gives, for "deal", "board" and "move", what a page would be sent, and
// for "cards" what each card goes on.
func (d *dealer) answer(text []byte) ([]byte, error) {
	var q struct {
		Type, Seed, Move, Card string
		Variant                rules.Variant
		Undo                   bool
		N                      int
	}
	err := json.Unmarshal(text, &q)
	if err != nil {
		return nil, err
	}
	switch q.Type {
	case "cards":
		return whatCardsGoOn()
	case "deal":
		d.room = race.New(race.DealSeed)
		err = d.apply(race.Create(racetest.Setup(model.Practice, func(s *race.Setup) {
			s.Deal.Seed, s.Options.Variant, s.Options.Undo = q.Seed, q.Variant, q.Undo
		})), nil)
		if err == nil {
			err = d.apply(d.room.As(dealtTo).SetReady(true))
		}
	case "move":
		err = d.apply(d.room.As(dealtTo).Move(q.N, q.Move, q.Card))
		if refused, ok := refusal.Of(err); ok {
			return protocol.Encode(protocol.Error{Answer: refused.Answer(context.Background()), N: &q.N}), nil
		}
	}
	if err != nil {
		return nil, err
	}
	snapshot := visibility.Take(d.room, racetest.Start)
	return snapshot.Games()[0].BoardAhead(snapshot.Access(visibility.Viewer{Player: dealtTo})), nil
}

// apply applies a command's event, and those that it makes due.
func (d *dealer) apply(event *race.Event, err error) error {
	for ; err == nil && event != nil; event = d.room.Due(racetest.Start, testkit.AlwaysUp{}) {
		event.At = racetest.Start
		_, err = d.room.Apply(event)
	}
	return err
}

// whatCardsGoOn gives what the deck of a page says of each card.
func whatCardsGoOn() ([]byte, error) {
	const ranks = "KA23456789TJQKA"
	all := map[string]map[string]string{}
	for suit, colour := range map[string]string{"C": "red", "D": "black", "H": "black", "S": "red"} {
		for i := 1; i < len(ranks)-1; i++ {
			all[ranks[i:i+1]+suit] = map[string]string{"colour": colour, "rank": ranks[i+1 : i+2], "foundation": ranks[i-1:i] + suit}
		}
	}
	return json.Marshal(all)
}
