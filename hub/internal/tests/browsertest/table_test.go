package browsertest

import (
	"path"
	"slices"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/rules"
)

func TestWholeGameIsWonByTapsOnAPhone(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	withMotion := phone
	withMotion.animated = true
	p := newUser(t, chromium(t), withMotion).practise(site.URL)
	p.eval(`() => new MutationObserver(() => { window.celebrated ||= document.querySelector(".confetti p")?.textContent }).observe(document.body, { childList: true })`)
	for _, move := range racetest.WinLine {
		p.tap(move)
	}
	p.see("#headline", "You won!")
	p.until("the win was celebrated", `() => window.celebrated === "You won!"`)

	p.click(`#result [value="same"]`)
	p.atTable(rules.Double, racetest.WinSeed)
	p.click("#hint")
	p.sawToast("Hint: ")
	p.see("#own-board .hinted")
	if p.has("#own-board :is(.chosen, .target)") {
		t.Error("a hint looks like a chosen card")
	}
}

// tabTo presses Tab until an element has the focus.
func (u *user) tabTo(selector string) {
	u.t.Helper()
	u.point(selector)
	for range 40 {
		if u.has(selector + ":focus") {
			return
		}
		u.keys(input.Tab)
	}
	u.t.Fatalf("Tab does not reach %s", selector)
}

func (u *user) enter(selector string) {
	u.t.Helper()
	u.tabTo(selector)
	u.keys(input.Enter)
}

func TestRaceByKeyboardAlone(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	u := newUser(t, chromium(t), device{width: 800, height: 600})
	u.open(site.URL)
	u.enter(".options summary")
	u.enter(".more-options summary")
	u.tabTo(`[name="seed"]`)
	u.must(u.page.InsertText(racetest.WinSeed))
	u.keys(input.Enter)
	u.see("#seat-0", "Not ready")
	bo := site.Player("Bo")
	rival := bo.Open(bo.JoinParty(path.Base(u.url())).Room).Join().Send("ready")
	u.see("#seat-1 .ready")
	u.enter("#ready")

	p := u.atTable(rules.Double, racetest.WinSeed)
	p.see("#spoken", "Base rank queen", "Column 1: king of diamonds", "Reserve: ace of diamonds, 13 left")
	names, err := proto.AccessibilityGetFullAXTree{}.Call(p.page)
	p.must(err)
	if !slices.ContainsFunc(names.Nodes, func(n *proto.AccessibilityAXNode) bool {
		return n.Name != nil && n.Name.Value.Str() == "Foundation 2 empty, starts with queen"
	}) {
		t.Error("no empty foundation is named for a screen reader")
	}
	p.keys('?')
	p.see("#help", "Undo")
	p.keys(input.Escape, input.ArrowRight, input.ArrowLeft, input.ArrowLeft, input.Enter)
	p.answered("r3")
	p.see("#spoken", "Ace of diamonds to column 3", "Reserve: ")
	p.keys('s')
	p.see("#spoken", "Bo, 1 home")

	for _, move := range append([]string{"u"}, racetest.WinLine...) {
		if p.key(move); after(max(p.game.Moves()-1, 0)).Best() >= 26 {
			break
		}
		p.answered(move)
	}
	p.see("#first-win", "You won!")
	rival.Send("stop").Phase("finished")
	p.see("#series", "You won round 1")
	p.enter("#ready")
	p.until("the focus stays in place", `() => document.activeElement.id === "is-ready"`)
}
