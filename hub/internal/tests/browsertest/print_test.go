package browsertest

import (
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

// smallestRank is the height of the smallest rank as it is drawn, without the empty part of its box.
const smallestRank = `() => Math.min(...[...document.querySelectorAll("#own-board .pile .rank")].map((rank) => {
	const { width, height } = rank.getBoundingClientRect();
	return (Math.min(height, (width * 32) / 37) * 30.6) / 32;
}))`

func TestLargePrintIsOfferedBeforeAFirstGameAndFitsEveryScreen(t *testing.T) {
	t.Parallel()
	w := nodetest.OnFile(t)
	site := w.Start()
	u := newUser(t, chromium(t), phone)
	u.open(site.URL)
	u.click("#new-practice")
	u.click(`#offer [name="print"][value="large"]`)
	u.click("#just-play")
	u.see(`html[data-print="large"] #table`)
	u.met = true

	for _, variant := range []rules.Variant{rules.Canfield, rules.Double} {
		u.use(phone)
		p := u.practiseDeal(site.URL, variant, racetest.WinSeed, "d")
		if variant == rules.Double {
			p.play("u")
			p.play(racetest.WinLine[:60]...)
		}
		if height := u.eval(smallestRank).Value.Num(); height < 20 {
			t.Errorf("in %s a rank is %.1f px high", variant, height)
		}
		u.fits("#table", "large print")
	}
	colours := u.eval(`() => new Set([..."SHDC"].map((suit) => {
		const card = document.body.appendChild(document.querySelector("#deck").content.querySelector('[data-card="2' + suit + '"]').cloneNode());
		return getComputedStyle(card).color;
	})).size`).Value.Int()
	testkit.Want(t, "colours of suits", colours, 4)

	u.use(screens[0])
	hosted := u.asProgram(site.Site)
	for _, path := range []string{
		"/", "/daily", "/how-to-play", "/me", "/p/" + site.Player("Ada").NewParty("").Code, "/p/" + hosted.NewParty("").Code, "/r/" + hosted.NewRoom(""), finishedRace(w, site),
	} {
		u.open(site.URL + path)
		testkit.Want(t, path+" scrolls sideways", u.eval(`() => document.documentElement.scrollWidth > document.documentElement.clientWidth`).Value.Bool(), false)
	}
}
