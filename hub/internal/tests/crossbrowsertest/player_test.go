//go:build linux

package crossbrowsertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

// player is a page at the table, with the game that it should show.
type player struct {
	page
	game *rules.Game
}

func pile(name string) string { return fmt.Sprintf(`#own-board [data-pile=%q]`, name) }

// play clicks the stock and the cards that go home, and drags the others.
func (p player) play(moves ...string) {
	p.t.Helper()
	for _, move := range moves {
		switch {
		case move == "d":
			p.click(pile("d"))
		case strings.HasSuffix(move, "f"):
			p.clickHome(move)
		default:
			p.drag(p.ends(move))
		}
		p.answered(move)
	}
}

// clickHome clicks a card that can go home. WebDriver cannot say when a press
// happened, so on a slow machine this may be a hold, which offers the foundation.
func (p player) clickHome(move string) {
	p.t.Helper()
	card, home := p.ends(move)
	p.click(card)
	p.see(fmt.Sprintf(`#own-board[data-n="%d"], %s.target`, p.game.Moves()+1, home))
	if p.has(home + ".target") {
		p.click(home)
	}
}

// holdAndPick holds a card until its places show, and clicks one.
func (p player) holdAndPick(move string) {
	p.t.Helper()
	card, place := p.ends(move)
	p.mouse(p.moveTo(card), press)
	p.see(place + ".open")
	p.mouse(release)
	p.click(place + ".target")
	p.answered(move)
}

// ends gives the selectors of the card to take for a move, and of its place.
func (p player) ends(text string) (card, place string) {
	p.t.Helper()
	from, to, which := text[len(text)-2:len(text)-1], text[len(text)-1:], " .card:last-child"
	position := p.game.Position()
	if index, home := position.Foundation(p.parse(text)); home {
		to = fmt.Sprint("f", index)
	} else if text[0] <= '9' {
		which = " .card:first-child" // the whole column
	}
	return pile(from) + which, pile(to)
}

func (p player) parse(text string) rules.Move {
	p.t.Helper()
	move, err := rules.ParseMove(text)
	testkit.Must(p.t, err)
	return move
}

// answered waits until a move is answered, and the page has the cards and counts that the rules give.
func (p player) answered(move string) {
	p.t.Helper()
	_, err := p.game.Play(p.parse(move))
	testkit.Must(p.t, err)
	position := p.game.Position()
	b := position.Board()
	piles := slices.Concat(b.Foundations, b.Columns, []string{b.ReserveTop, b.WasteTop, fmt.Sprint(b.Reserve, b.Waste, b.Stock)})
	p.until(fmt.Sprintf("move %d, %s, gives %q", p.game.Moves(), move, piles), nil, `(n, want) => {
		const all = (selector, within = document.querySelector("#own-board")) => [...within.querySelectorAll(selector)];
		const piles = all(".pile:not(.stock)").map((pile) => all(".card", pile).map((card) => card.dataset.card).join(" "));
		const counts = all(".count b").map((count) => count.textContent).join(" ");
		return document.querySelector("#own-board").dataset.n === String(n) && [...piles, counts].join("|") === want;
	}`, p.game.Moves(), strings.Join(piles, "|"))
}
