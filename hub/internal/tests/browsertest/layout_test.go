package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/rules"
	"github.com/canfield-race/canfield/static"
)

var screens = []device{
	{width: 320, height: 568, touch: true}, {width: 568, height: 320, touch: true},
	{width: 390, height: 844, touch: true}, {width: 844, height: 390, touch: true},
	{width: 768, height: 1024, touch: true}, desktop,
}

// tableFaults lists each card and control that is covered or off the screen, and each text that runs into another.
const tableFaults = `(table) => {
	const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
	const shown = (selector) => [...document.querySelectorAll(table + " :is(" + selector + ")")].filter((element) => element.checkVisibility({ visibilityProperty: true }));
	const reaches = (element, x, y) => element.contains(document.elementFromPoint(x, y));
	for (const card of shown(".pile .card:not(.back)")) {
		const { left, top, bottom } = card.querySelector(".rank").getBoundingClientRect();
		if (!reaches(card, left + 1, (top + bottom) / 2)) faults.push(card.dataset.card + " is covered or off the screen");
	}
	for (const control of shown("button")) {
		const { left, right, top, bottom } = control.getBoundingClientRect();
		const [x, y] = [(left + right) / 2, (top + bottom) / 2];
		if (![[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]].every((point) => reaches(control, ...point))) faults.push(control.textContent.trim() + " is covered or off the screen");
	}
	for (const notice of shown(".notices p")) {
		const { left, right, top, bottom } = notice.getBoundingClientRect();
		if (![top + 2, bottom - 2].every((y) => reaches(notice, (left + right) / 2, y))) faults.push(notice.textContent + " is cut off");
	}
	const texts = shown(".figures dt, .figures dd, .toolbar span, .notices p").map((element) => {
		const range = document.createRange();
		range.selectNodeContents(element);
		return [element, range.getBoundingClientRect()];
	});
	texts.forEach(([one, a], i) => {
		if (a.left < 0 || a.right > innerWidth) faults.push(one.textContent + " is off the screen");
		for (const [other, b] of texts.slice(i + 1)) {
			const apart = a.right + 2 <= b.left || b.right + 2 <= a.left || a.bottom - 5 <= b.top || b.bottom - 5 <= a.top;
			if (!apart) faults.push(one.textContent + " runs into " + other.textContent);
		}
	});
	return faults.join(", ");
}`

// fits checks a table on every screen, with ordinary text and with text of twice the size.
func (u *user) fits(table, what string) {
	u.t.Helper()
	for _, screen := range screens {
		for _, size := range []int{32, 16} {
			u.use(screen)
			u.must(proto.PageSetFontSizes{FontSizes: &proto.PageFontSizes{Standard: &size}}.Call(u.page))
			u.until("the screen has changed", `(width, size) => {
				const root = document.documentElement;
				return innerWidth === width && parseFloat(getComputedStyle(root).fontSize) === size * (root.dataset.print === "large" ? 1.25 : 1);
			}`, screen.width, size)
			u.eval(`() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))`)
			if faults := u.eval(tableFaults, table).Value.Str(); faults != "" {
				u.t.Errorf("%s at %d×%d with text of %d px: %s", what, screen.width, screen.height, size, faults)
			}
		}
	}
}

func TestNothingCoversACardOrAControl(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	u := newUser(t, chromium(t), desktop)
	u.page.MustEvalOnNewDocument(patient) // so that the hint stays

	p := u.practiseDeal(site.URL, rules.Canfield, "22", "13"+strings.Repeat(" d", 12))
	p.see("#stuck", "You are stuck")
	p.fits("#table", "stuck")
	p.click("#hint")
	p.sawToast("You are stuck")
	p = u.practise(site.URL)
	p.click("#hint")
	p.sawToast("Hint: ")
	p.fits("#table", "with a hint")
	p.click(`#toolbar [data-open="help"]`)
	p.click("#help [data-learn]")
	p.see("#lesson .current")
	p.fits("#lesson", "the lesson")

	host := site.Player("Wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww")
	code := host.NewRoom(fmt.Sprintf(`{"seats":8,"countdown":0,"bots":["weak","weak","weak","weak","weak","weak"],%s}`, racetest.WinOption))
	host.Open(code).Send("ready")
	site.Open(code) // a spectator, whose count takes room too
	u.open(site.URL + "/r/" + code)
	u.see("#ready") // the page shifts as the seat comes
	u.click("#chat-opener")
	u.click("#ready")
	p = u.atTable(rules.Double, racetest.WinSeed)
	if !u.has("#chat[hidden]") {
		t.Error("the chat stays open at the start")
	}
	p.fits("#table", "a race of eight")
	p.click("#toolbar [data-chat]")
	p.fits("#table", "with the chat open")
}

func TestLongestRefusalIsShownWhole(t *testing.T) {
	t.Parallel()
	p := newUser(t, chromium(t), phone).practise(nodetest.OnFile(t).Start().URL)
	p.eval(`async (words, notify) => {
		const [{ t }, { toast }] = await Promise.all([import(words), import(notify)]);
		const reason = t("script.why.homeOrColumn.black", { card: "10♥", foundation: "10♥", columnRank: "10" });
		toast(t("script.why.chooseAgain", { reason }), { stays: true });
	}`, static.Script("shared/words"), static.Script("shared/notify"))
	p.fits("#table", "with a long refusal")
}

func TestLongestColumnFitsAPhoneEitherWayUp(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start(nodetest.RealTime)
	p := newUser(t, chromium(t), phone).practise(site.URL)
	// Base cards go home by themselves in Double Canfield, so play never makes this column there.
	p.eval(`async (script) => {
		const { paint } = await import(script);
		const column = Array.from({ length: 25 }, (_, i) => "KQJT98765432A"[i % 13] + "SHCD"[(i % 2) + 2 * (i > 12)]).join(" ");
		paint(document.querySelector("#own-board"), {
			foundations: "QH KS TD JC QC 4S 9H AD".split(" "), columns: ["9D", column, "2C", "5C 4H", "8S"],
			reserve: 3, reserveTop: "AD", stock: 9, waste: 9, wasteTop: "TC TH 2S", home: 30,
		});
	}`, static.Script("table/board"))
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
