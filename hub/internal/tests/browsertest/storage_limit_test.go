package browsertest

import (
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
)

func TestMoveAtTheStorageLimitSaysWhyAndGoesOnByItself(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start(func(c *node.Config) { c.NoRateLimits = false })
	u := newUser(t, chromium(t), phone)
	ada := u.practise(site.URL)
	site.Parts.Meter.Charge("127.0.0.1", int(site.Parts.Meter.StorageLeft("127.0.0.1"))+100)
	u.click(pile("d"))
	u.see("#offline:not([hidden])", "Waiting", "has stored too much", "Still to send: 1 move")
	w.Clock.Advance(time.Second)
	ada.answered("d")
	u.until("the notice has gone", `() => document.querySelector("#offline").hidden`)
}
