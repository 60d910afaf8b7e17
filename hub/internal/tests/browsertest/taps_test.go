package browsertest

import (
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

// countPresses notes each press that gets as far as the cards, and each click that gets to a control.
const countPresses = `() => {
	window.reached = [];
	document.addEventListener("pointerdown", ({ target }) => target.closest(".board") && reached.push("cards"));
	document.addEventListener("click", ({ target }) => reached.push(target.closest("button, a")?.id ?? ""));
}`

func (u *user) reached() string { return u.eval(`() => reached.splice(0).join(" ")`).Value.Str() }

func TestSecondTapDoesNotReachTheCardsThatTheFirstUncovered(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	u := newUser(t, chromium(t), device{width: 390, height: 720, touch: true})
	u.practiseDeal(site.URL, rules.Canfield, "h9", "")
	u.eval(countPresses)
	u.eval(`() => { document.querySelector("#stop [autofocus]").id = "keep"; document.querySelector("#settings .bare").id = "close" }`)
	for _, c := range []struct{ opener, closer string }{{"#pause", "resume"}, {`[data-open="stop"]`, "keep"}, {`#toolbar [data-open="settings"]`, "close"}} {
		u.click(c.opener)
		at := u.point("#" + c.closer)
		u.reached()
		u.tapTwice("#"+c.closer, "body:not(:has(dialog[open], #table.paused))")
		testkit.Want(t, "what a double tap reached", u.reached(), c.closer)
		if c.closer != "close" { // which is above the cards
			u.clickAt(at, u.later())
			u.until("a later tap reaches the cards", `() => reached.includes("cards")`)
		}
	}
}

func TestTapDoesNotReachAButtonThatHasJustTakenAnothersPlace(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	u := newUser(t, chromium(t), phone)
	u.hostParty(site.Site, "")
	u.eval(countPresses)
	chat := u.point("#chat-opener")
	// shift moves Ready to a point, and gives the time at which to tap 100 ms later.
	shift := func(to proto.Point) time.Time {
		return time.UnixMilli(int64(u.eval(`async (x, y) => {
			for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
			Object.assign(document.querySelector("#ready").style, { position: "fixed", zIndex: 999, left: x - 20 + "px", top: y - 20 + "px" });
			return performance.timeOrigin + performance.now() + 100;
		}`, to.X, to.Y).Value.Num())).Add(-aiming)
	}
	u.clickAt(chat, shift(chat))
	testkit.Want(t, "what the tap reached", u.reached(), "")
	u.clickAt(chat, u.later())
	u.see("#is-ready")
}

func TestSecondTapDoesNotReachTheNextPage(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	u := newUser(t, chromium(t), phone)
	u.open(site.URL)
	at := u.point("#new-race")
	u.open(site.URL + "/me")
	u.eval(`(x, y) => { Object.assign(document.querySelector(".brand").style, { position: "fixed", zIndex: 999, left: x - 20 + "px", top: y - 20 + "px" }) }`, at.X, at.Y)
	u.page.MustEvalOnNewDocument("(" + countPresses + ")()")
	u.tapTwice(".brand", "#new-race")
	testkit.Want(t, "what the second tap reached", u.reached(), "")
}
