package browsertest

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/rules"
)

// unsteadyStore fails its appends while it is down.
type unsteadyStore struct {
	store.Store
	down *atomic.Bool
}

func (s unsteadyStore) Append(ctx context.Context, log string, at store.Head, entry []byte) error {
	if s.down.Load() {
		return errors.New("down")
	}
	return s.Store.Append(ctx, log, at, entry)
}

func TestPlayerSeesReconnectingWhileTheStoreIsDown(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	site := nodetest.OnFile(t).Start(nodetest.RealTime, func(c *node.Config) { c.Store = unsteadyStore{c.Store, &down} })
	u := newUser(t, chromium(t), desktop)
	ada := u.practise(site.URL)
	ada.play("d")

	down.Store(true)
	u.click(pile("d"))
	u.see("#offline:not([hidden])", "Reconnecting", "storage is not answering")
	down.Store(false)
	ada.answered("d")
	u.until("the notice has gone", `() => document.querySelector("#offline").hidden`)
	ada.play("d")
}

func TestFormThatMetAnOutageCanBeSentAgain(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	site := nodetest.OnFile(t).Start(nodetest.RealTime, func(c *node.Config) { c.Store = unsteadyStore{c.Store, &down} })
	u := newUser(t, chromium(t), phone)
	u.open(site.URL)
	u.eval(`(seed) => (document.forms[0].elements.seed.value = seed)`, racetest.WinSeed)
	down.Store(true)
	u.start("#new-practice")
	u.see("h1", "Back in a moment")
	down.Store(false)
	u.click("#again")
	u.atTable(rules.Double, racetest.WinSeed).play("d")
	u.expectLogged("status of 503")
}
