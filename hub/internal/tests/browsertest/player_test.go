package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/input"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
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

// start presses a button that starts a game, and turns the lesson down.
func (u *user) start(button string) {
	u.t.Helper()
	u.click(button)
	if !u.met {
		u.click("#just-play")
	}
	u.met = true
}

// practise begins a practice game of the winnable seed.
func (u *user) practise(site string) player {
	u.t.Helper()
	return u.practiseDeal(site, rules.Double, racetest.WinSeed, "")
}

// practiseDeal begins a practice game, and makes some moves by their keys.
func (u *user) practiseDeal(site string, variant rules.Variant, seed, moves string) player {
	u.t.Helper()
	u.open(site)
	u.eval(`(variant, seed) => Object.entries({ variant, seed }).forEach(([name, value]) => (document.forms[0].elements[name].value = value))`, variant, seed)
	u.start("#new-practice")
	p := u.atTable(variant, seed)
	for move := range strings.FieldsSeq(moves) {
		p.key(move)
		p.answered(move)
	}
	return p
}

// asProgram is the user, over the protocol.
func (u *user) asProgram(site nodetest.Site) nodetest.Site {
	cookie := u.page.MustCookies()[0]
	return site.With("Cookie", cookie.Name+"="+cookie.Value)
}

// secondTab is the user's seat in the room that they are in, over the protocol.
func (u *user) secondTab(site nodetest.Site) *nodetest.Client {
	u.t.Helper()
	c := u.asProgram(site).Open(u.code())
	c.Own()
	return c
}

func (u *user) code() string {
	return u.eval(`() => document.querySelector("#room").dataset.code`).Value.Str()
}

func pile(name string) string { return fmt.Sprintf(`#own-board [data-pile=%q]`, name) }

// card is a card that a pile shows.
func card(name, code string) string { return fmt.Sprintf(`%s [data-card=%q]`, pile(name), code) }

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
		if from := pile(plan.from) + " " + plan.card; plan.obvious || plan.offered {
			p.click(from)
		} else {
			at := p.point(from)
			p.pointer("press", at, p.later())
			p.see(pile(plan.to) + ".open")
			p.pointer("release", at, p.later().Add(300*time.Millisecond))
		}
		if !plan.obvious {
			p.click(pile(plan.to) + ".target")
		}
	}
	p.answered(move)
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
