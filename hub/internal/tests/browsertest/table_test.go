package browsertest

import (
	"slices"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/rules"
)

// practise begins a new visitor's practice game of the winnable seed.
func (u *user) practise(site string) player {
	u.t.Helper()
	u.startFromLobby(site, "#new-practice", racetest.WinSeed)
	u.see("#guide", "The base rank")
	u.click("#guide .primary")
	return u.atTable(rules.Double, racetest.WinSeed)
}

// secondTab is the user's seat in the room that they are in, over the protocol.
func (u *user) secondTab(site nodetest.Site) *nodetest.Client {
	u.t.Helper()
	cookie := u.page.MustCookies()[0]
	c := site.With("Cookie", cookie.Name+"="+cookie.Value).Open(u.eval(`() => document.querySelector("#room").dataset.code`).Value.Str())
	c.Own()
	return c
}

func TestWholeGameIsWonByTapsOnAPhone(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	withMotion := phone
	withMotion.animated = true
	p := newUser(t, chromium(t), withMotion).practise(site.URL)
	p.eval(`() => new MutationObserver(() => { window.celebrated ||= !!document.querySelector(".confetti") }).observe(document.body, { childList: true })`)
	for _, move := range racetest.WinLine {
		p.tap(move)
	}
	p.see("#headline", "You won!")
	p.until("the win was celebrated", `() => window.celebrated`)

	p.click(`#result [value="same"]`)
	p.atTable(rules.Double, racetest.WinSeed)
	p.click("#hint")
	p.sawToast("Hint: ")
	p.see("#own-board .target")
}

func TestLongestColumnFitsAPhoneEitherWayUp(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	p := newUser(t, chromium(t), phone).practise(site.URL)
	// Base cards go home by themselves in Double Canfield, so play never makes this column there.
	p.eval(`async () => {
		const { paint } = await import(document.querySelector('[href$="/board.js"]').href);
		const column = Array.from({ length: 25 }, (_, i) => "KQJT98765432A"[i % 13] + "SHCD"[(i % 2) + 2 * (i > 12)]).join(" ");
		paint(document.querySelector("#own-board"), {
			foundations: "QH KS TD JC QC 4S 9H AD".split(" "), columns: ["9D", column, "2C", "5C 4H", "8S"],
			reserve: 3, reserveTop: "AD", stock: 9, waste: 9, wasteTop: "TC TH 2S", home: 30,
		});
	}`)
	for _, screen := range []device{phone, {width: 640, height: 360, touch: true}} {
		for _, hand := range []string{"right", "left"} {
			p.use(screen)
			p.until("the screen has turned", `(width, hand) => (document.documentElement.dataset.hand = hand) && innerWidth === width`, screen.width, hand)
			faults := p.eval(`() => {
				const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
				for (const card of document.querySelectorAll("#own-board .pile .card:not(.back)")) {
					const box = card.querySelector(".rank").getBoundingClientRect();
					if (box.height < 9) faults.push(card.dataset.card + " has a rank " + box.height + " px high");
					for (const y of [box.top + 1, box.bottom - 1]) {
						if (document.elementFromPoint(box.left + 3, y) !== card) faults.push(card.dataset.card + " is covered or off the screen");
					}
				}
				return faults.join(", ");
			}`).Value.Str()
			if faults != "" {
				t.Errorf("at %d×%d, %s-handed: %s", screen.width, screen.height, hand, faults)
			}
		}
	}
}

func TestOnlyWhatIsAimedAtIsPlayed(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	p := newUser(t, chromium(t), desktop).practise(site.URL)

	p.drag(p.point(pile("1")+" .card"), p.point(pile("2")))
	p.sawToast("K♦ goes on a black A")
	p.answered()

	miss := p.point(pile("3"))
	miss.X -= 70 // over the edge of the column beside it
	p.pointer("press", p.point(pile("r")+" .card"), time.Now())
	p.pointer("move", miss, time.Now())
	p.see(pile("3") + ".target.aimed")
	p.pointer("release", miss, time.Now())
	p.answered("r3")

	twice := 1
	for racetest.WinLine[twice] != "3f" || racetest.WinLine[twice+1] != "3f" {
		twice++
	}
	p.secondTab(site.Site).Play(racetest.WinLine[1:twice]...)
	p.answered(racetest.WinLine[1:twice]...)
	top, start := p.point(calm("3")+" .card:last-child"), time.Now()
	for click := range 3 {
		p.clickAt(top, start.Add(time.Duration(click)*10*time.Millisecond))
	}
	p.keys('d') // had the burst played more, that would come before this
	p.answered("3f", "d")
}

func TestStuckIsSaid(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	u := newUser(t, chromium(t), phone)
	u.open(site.URL)
	u.eval(`() => { document.querySelector('[name="variant"]').value = "canfield"; document.querySelector('[name="seed"]').value = "vec-4" }`)
	u.click("#new-practice")
	u.click("#guide .primary")
	p := u.atTable(rules.Canfield, "vec-4")
	tab := p.secondTab(site.Site)
	for position := p.game.Position(); !position.Stuck(); position = p.game.Position() {
		move := rules.Draw
		for _, m := range position.Legal(nil) {
			if m != rules.Draw && (m.String()[0] != 't' || p.game.Moves()%7 == 0) {
				move = m
			}
		}
		tab.Play(move.String())
		p.answered(move.String())
	}
	p.see("#stuck", "You are stuck")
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

// key makes a move with the keyboard.
func (p player) key(move string) {
	p.t.Helper()
	if len(move) == 1 {
		p.keys(input.Key(move[0]))
		return
	}
	plan := p.plan(move, true)
	if plan.obvious || plan.offered {
		p.keys(input.Key(plan.from[0]))
	} else {
		p.must(p.page.KeyActions().Press(input.ShiftLeft).Type(input.Key(plan.from[0])).Do())
	}
	if !plan.obvious {
		p.keys(input.Key(plan.to[0]))
	}
}

func TestRaceByKeyboardAlone(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	u := newUser(t, chromium(t), device{width: 800, height: 600})
	u.open(site.URL)
	u.enter(".options summary")
	u.tabTo(`[name="seed"]`)
	u.must(u.page.InsertText(racetest.WinSeed))
	u.keys(input.Enter)
	u.see("#seat-0", "Not ready")
	rival := site.Player("Bo").Open(u.eval(`() => document.querySelector("#room").dataset.code`).Value.Str()).Join().Send("ready")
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
		p.key(move)
		p.answered(move)
	}
	rival.Send("stop").Phase("finished")
	p.see("#headline", "You won!")
	p.enter("#rematch")
	rival.Send("rematch")
	p.see("#seat-1", "Bo")
	p.see("#seat-0", "1 win", "Ready")
}
