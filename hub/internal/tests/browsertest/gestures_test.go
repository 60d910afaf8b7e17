package browsertest

import (
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/rules"
)

// What gestures mean is tested in static/test. Here real devices must make the right ones.

// refused checks that the last gesture played nothing, and that the reason was shown and spoken.
func (p player) refused(shown, spoken string) {
	p.t.Helper()
	p.sawToast(shown)
	p.see("#spoken", spoken)
	p.answered()
}

func TestOnlyWhatIsAimedAtIsPlayed(t *testing.T) {
	t.Parallel()
	site, browser := nodetest.OnFile(t).Start(nodetest.RealTime).URL, chromium(t)
	for _, d := range []device{desktop, phone} {
		u := newUser(t, browser, d)
		p := u.practiseDeal(site, rules.Double, "10", "")
		p.drag(p.point(card("r", "8S")), p.point(card("3", "7S")))
		p.refused("8♠ goes on a red 9", "8 of spades goes on a red 9")
		p.click(card("3", "7S"))
		p.refused("7♠ has no place yet", "7 of spades has no place yet")
		felt := p.point(card("2", "9D"))
		felt.Y -= 34 // just above the column
		p.pointer("press", p.point(card("r", "8S")), time.Now())
		p.pointer("move", felt, time.Now())
		p.see(pile("2") + ".aimed")
		p.pointer("release", felt, time.Now())
		p.answered("r2")

		p = u.practiseDeal(site, rules.Double, "316", "24 54 51 15 15 45")
		p.drag(p.point(card("5", "6H")), p.point(card("2", "KS")))
		p.answered("52")
		p.click("#undo") // a tap just after a flick
		p.answered("u")

		p = u.practiseDeal(site, rules.Double, "3", "d d d")
		p.click(card("w", "JD"))
		p.click(card("4", "7D"))
		p.refused("J♦ goes on a black Q", "Jack of diamonds goes on a black queen")
		p.keys(input.Escape)
		p.refused("J♦ is put back", "Jack of diamonds is put back")
		p.keys('w', '4')
		p.refused("J♦ goes on a black Q", "Jack of diamonds goes on a black queen")

		p = u.practiseDeal(site, rules.Double, "25", "34")
		p.drag(p.point(card("4", "6H")), p.point(pile("f0")))
		p.refused("6♥ is covered", "6 of hearts is covered")
		p.keys('x')
		p.refused("The key X does nothing here", "The key X does nothing here")

		p = u.practiseDeal(site, rules.Canfield, "2", "42")
		p.drag(p.point(card("2", "4D")), p.point(card("4", "7C")))
		p.refused("4♦ goes on a black 5", "4 of diamonds goes on a black 5")
	}
}

func TestBurstsOfClicksAndSecondFingers(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime).URL
	withMotion := phone
	withMotion.animated = true
	u := newUser(t, chromium(t), withMotion)
	u.page.MustEvalOnNewDocument(patient)

	p := u.practiseDeal(site, rules.Double, "38331", "")
	reserve, start := p.point(pile("r")), p.later()
	for click := range 3 {
		p.clickAt(reserve, start.Add(time.Duration(click)*10*time.Millisecond))
	}
	p.keys('u') // had the burst played more, that would come before this
	p.answered("rf", "u")
	p.later()
	for range 3 {
		p.clickAt(reserve, p.later())
	}
	p.answered("rf", "rf", "rf")

	p = u.practiseDeal(site, rules.Double, "10", "")
	first, second, now := p.point(card("3", "7S")), p.point(card("r", "8S")), p.later()
	p.fingers("touchStart", now, map[float64]proto.Point{1: first})
	p.fingers("touchStart", now, map[float64]proto.Point{1: first, 2: second})
	p.fingers("touchEnd", now, nil)
	p.sawToast("7♠ has no place yet")
	p.answered("r2")
}

func TestKeysKeepToTheirPlace(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	u := newUser(t, chromium(t), desktop)
	p := u.practiseDeal(site.URL, rules.Double, "10", "d d d")
	p.click("#undo")
	p.keys(input.Space)
	p.answered("u", "d")
	p.tabTo("#undo")
	p.keys(input.Space)
	p.answered("u")

	host := site.Player("Ada")
	u.open(site.URL + "/r/" + host.NewRoom(`{}`))
	u.see("#ready") // the page shifts as the seat comes
	u.click("#chat-opener")
	u.must(proto.InputImeSetComposition{Text: "にほ", SelectionStart: 2, SelectionEnd: 2}.Call(u.page))
	u.keys(input.Escape)
	u.must(u.page.InsertText("日本"))
	u.keys(input.Enter)
	u.see("#chat-lines", "日本")
	u.keys(input.Escape)
	u.see("#chat-opener:focus")
}

// The stock draws as it is pressed, so the click that ends a slow press must not draw again.
func TestSlowPressOfTheStockDrawsOnce(t *testing.T) {
	t.Parallel()
	p := newUser(t, chromium(t), desktop).practise(nodetest.OnFile(t).Start(nodetest.RealTime).URL)
	at, pressed := p.point(pile("d")), p.eval(`() => performance.now()`).Value.Num()
	p.pointer("press", at, time.Now())
	p.answered("d")
	p.until("the press has lasted", `(pressed) => performance.now() - pressed > 2000`, pressed)
	p.pointer("release", at, time.Now())
	p.play("u")
}
