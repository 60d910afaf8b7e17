package node_test

import (
	"fmt"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
)

// The spectators are more than a room writes to under its lock, and the rival
// arrives among the last of them.
func TestCrowdSeesTheRaceAndItsRacerOnlyProgress(t *testing.T) {
	const moves = 30
	site := nodetest.OnFile(t).Start()
	ada, bo := site.Player("Ada"), site.Player("Bo")
	code := ada.NewRoom(`{"countdown":0,"watch":"open",` + racetest.WinOption + `}`)
	a, crowd := ada.Open(code), make([]*nodetest.Client, 40)
	for i := range crowd {
		crowd[i] = site.Open(code).Sync()
	}
	b := bo.Open(code).Join()
	a.Send("ready")
	b.Send("ready")
	a.Own()
	b.Own()
	last := a.Play(racetest.WinLine[:moves]...)

	for m := b.Next(); m.Type != "progress" || m.N != moves; m = b.Next() {
		if m.Type == "board" {
			t.Fatalf("the rival got %s", m.Raw)
		}
	}
	b.Play(racetest.WinLine[0])
	for _, watcher := range crowd {
		watcher.Phase("racing")
		seen := watcher.Await("board", func(m nodetest.Message) bool { return m.Seat == 0 && m.N == moves })
		want(t, "the newest board", fmt.Sprint(seen.Board), fmt.Sprint(last.Board))
		watcher.Await("board", func(m nodetest.Message) bool { return m.Seat == 1 && m.N == 1 })
	}
}
