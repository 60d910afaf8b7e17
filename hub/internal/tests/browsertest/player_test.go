package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// player is a user at the table, with the game that the page should show.
type player struct {
	*user
	game *rules.Game
}

func (u *user) atTable(variant rules.Variant, seed string) player {
	u.t.Helper()
	u.see(`#own-board[data-n="0"]`)
	return player{u, rules.NewGame(race.DealSeed(variant, seed), true)}
}

func pile(name string) string { return fmt.Sprintf(`#own-board [data-pile=%q]`, name) }

// calm is a pile once a tap on it counts as aimed.
func calm(name string) string { return pile(name) + ":not(.guarded, :has(.fresh))" }

// plan is how a move of cards is made on the page.
type plan struct {
	from, to string
	card     string // a selector within the source pile
	// obvious is set if a tap plays the move, and offered if it offers it.
	obvious, offered bool
}

func (p player) plan(text string, byKey bool) plan {
	m, _ := rules.ParseMove(text)
	position := p.game.Position()
	columns := position.Board().Columns
	plan := plan{from: text[len(text)-2 : len(text)-1], to: text[len(text)-1:], card: ".card:last-child"}
	if index, ok := position.Foundation(m); ok {
		plan.to, plan.obvious = fmt.Sprint("f", index), true
		return plan
	}
	below := !byKey && text[0] <= '5' && len(columns[text[0]-'1']) > 2
	if below {
		plan.card = ".card:first-child"
	}
	var targets []string
	for _, legal := range p.game.Legal() {
		if other := strings.TrimPrefix(legal.String(), "t"); len(other) == 2 && other[:1] == plan.from && (!below || legal.String() == other && other[1] != 'f') {
			targets = append(targets, other[1:])
		}
	}
	if !slices.Contains(targets, "f") {
		allEmpty := !slices.ContainsFunc(targets, func(target string) bool { return columns[target[0]-'1'] != "" })
		plan.obvious = (len(targets) == 1 || allEmpty) && targets[0] == plan.to
		plan.offered = len(targets) > 1 && !allEmpty
	}
	return plan
}

// tap makes a move with taps or clicks alone.
func (p player) tap(move string) {
	p.t.Helper()
	switch move {
	case "d":
		p.click(pile("d"))
	case "u":
		p.click("#undo")
	default:
		plan := p.plan(move, false)
		card := calm(plan.from) + " " + plan.card
		if plan.obvious || plan.offered {
			p.click(card)
		} else {
			at := p.point(card)
			p.pointer("press", at, time.Now())
			p.see(pile(plan.to) + ".target")
			p.pointer("release", at, time.Now())
		}
		if !plan.obvious {
			p.click(calm(plan.to) + ".target")
		}
	}
	p.answered(move)
}

// play makes moves, clicking every third and dragging the others.
func (p player) play(moves ...string) {
	p.t.Helper()
	for _, move := range moves {
		if len(move) == 1 || p.game.Moves()%3 == 0 {
			p.tap(move)
			continue
		}
		plan := p.plan(move, false)
		p.drag(p.point(pile(plan.from)+" "+plan.card), p.point(pile(plan.to)))
		p.answered(move)
	}
}

// answered waits for a move's answer, and checks the cards on the page.
func (p player) answered(moves ...string) {
	p.t.Helper()
	for _, move := range moves {
		m, _ := rules.ParseMove(move)
		_, err := p.game.Play(m)
		p.must(err)
	}
	if !p.game.Won() {
		p.shows(fmt.Sprintf(`#own-board[data-n="%d"]`, p.game.Moves()), p.game)
	}
}

// shows waits until a board on the page has a game's cards and counts.
func (u *user) shows(board string, game *rules.Game) {
	u.t.Helper()
	position := game.Position()
	b := position.Board()
	piles := slices.Concat(b.Foundations, b.Columns, []string{b.ReserveTop, b.WasteTop, fmt.Sprint(b.Reserve, b.Waste, b.Stock)})
	u.until(fmt.Sprintf("%s has %q", board, piles), `(board, want) => {
		const all = (selector, within = document) => [...within.querySelectorAll(selector)];
		const piles = all(board + " .pile:not(.stock)").map((pile) => all(".card", pile).map((card) => card.dataset.card).join(" "));
		return [...piles, all(board + " .count b").map((count) => count.textContent).join(" ")].join("|") === want;
	}`, board, strings.Join(piles, "|"))
}

// stop stops playing, and confirms that.
func (u *user) stop() {
	u.t.Helper()
	u.click(`[data-open="stop"]`)
	u.click(`#stop [data-send="stop"]`)
}
