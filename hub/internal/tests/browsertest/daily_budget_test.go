package browsertest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var dailyBudgetPhone = device{width: 390, height: 844, touch: true}

// dailyBudget gives the words that show in a part of the page, and counts its controls and its main buttons.
func dailyBudget(u *user, selector string) (words []string, controls, main int) {
	found := u.eval(`(selector) => {
		const root = document.querySelector(selector), words = [];
		const shows = (e) => {
			const { width, height } = e.getBoundingClientRect();
			return e.checkVisibility({ visibilityProperty: true }) && width > 1 && height > 1 && !e.closest(".card");
		};
		for (const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
			if (shows(texts.currentNode.parentElement)) words.push(...texts.currentNode.data.split(/\s+/).filter((run) => /[\p{L}\p{N}]/u.test(run)));
		}
		const controls = [...root.querySelectorAll("a[href], button, input, select, textarea, summary")].filter((e) => shows(e));
		return { words: words.join(" "), controls: controls.length, main: controls.filter((e) => e.matches(".primary")).length };
	}`, selector).Value
	return strings.Fields(found.Get("words").Str()), found.Get("controls").Int(), found.Get("main").Int()
}

func TestDailyKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	u := newUser(t, chromium(t), dailyBudgetPhone)
	u.open(nodetest.OnFile(t).Start().URL + "/daily")
	u.see("#challenge-double .primary")
	words, controls, main := dailyBudget(u, "body")
	t.Log(len(words), "words and", controls, "controls:", words)
	if len(words) > 60 || controls > 12 {
		t.Error("that is over 60 words or 12 controls")
	}
	testkit.Want(t, "main buttons", main, 1)

	u.click("#calendar summary")
	u.click(`.calendar [href$="-24"]`)
	u.see("#challenge-double", "Play unranked")
	u.see(".calendar")
}

func TestDailysResultKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	for _, headline := range []string{"cards home", "You won!"} {
		t.Run(headline, func(t *testing.T) {
			t.Parallel()
			w := nodetest.OnFile(t)
			deal := fmt.Sprintf(`{"seed":%q,"day":"2026-12-25","publicAt":%d}`, racetest.WinSeed, nodetest.Noon.Add(750*time.Minute).UnixMilli())
			testkit.Must(t, w.Store().Swap(t.Context(), "daily/2026-12-25/double/deal", nil, []byte(deal)))
			site, u := w.Start(), newUser(t, chromium(t), dailyBudgetPhone)
			u.open(site.URL + "/daily")
			u.start("#challenge-double .primary")
			u.see("#own-board")
			w.Clock.Advance(3 * time.Minute)
			if headline == "You won!" {
				u.secondTab(site.Site).Play(racetest.WinLine...)
			} else {
				u.secondTab(site.Site).Play(racetest.WinLine[:60]...)
				u.stop()
			}
			u.see("#headline", headline)
			u.see("#rank", "1st")
			words, _, main := dailyBudget(u, "main")
			t.Log(len(words), "words:", words)
			if len(words) > 50 {
				t.Error("that is over 50 words")
			}
			testkit.Want(t, "main buttons", main, 1)
		})
	}
}
