package node_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

// fairRace is a seeded race of three, on a deck of the test's, with watchers on two nodes.
// Ada stops halfway. Cy is slow, and makes the same moves on any deck that she cannot tell apart.
type fairRace struct {
	t        *testing.T
	racers   []*nodetest.Client
	watchers map[string]*nodetest.Client
	// games has each seat's own boards, and sights what it had seen, by its moves.
	games  [3][]nodetest.Message
	sights [3][]racetest.Sight
}

func playFairRace(t *testing.T, seed uint64, variant rules.Variant, deck []rules.Card) *fairRace {
	w, r := nodetest.OnRedis(t), &fairRace{t: t}
	deal := func(c *node.Config) {
		c.Deal = func(v rules.Variant, _ string) rules.Position { return rules.Deal(v, deck) }
	}
	one, two := w.Start(deal), w.Start(deal)
	r.racers = nodetest.Race(fmt.Sprintf(`"watch":"fair","seed":"any","listed":true,"variant":%q`, variant), one.Player("Ada"), two.Player("Bo"), one.Player("Cy"))
	code := r.racers[0].Code
	r.watchers = map[string]*nodetest.Client{
		"a program": one.Open(code), "a program on the other node": two.Open(code), "a page": two.Player("Di").OpenWith(code, "?page=watch"),
		"a TV with a racer's cookie": r.racers[1].OpenWith(code, "?page=tv"),
	}
	var randoms [3]*rand.Rand
	for seat, c := range r.racers {
		dealt := c.Seen[len(c.Seen)-1]
		randoms[seat], r.games[seat], r.sights[seat] = rand.New(rand.NewPCG(seed, uint64(seat))), []nodetest.Message{dealt}, []racetest.Sight{racetest.FirstSight(*dealt.Board)}
	}
	turns := rand.New(rand.NewPCG(seed, 9))
	for step := range 120 {
		switch seat := []int{0, 0, 1, 1, 1, 2}[turns.IntN(6)]; {
		case step == 60:
			r.racers[0].Send("stop").Sync()
			r.watchers["a racer who is done"] = r.racers[0].At(two.Site).OpenWith(code, "?page=room")
		case step == 90:
			r.watchers["a page on a new node"] = w.Start(deal).OpenWith(code, "?page=watch")
		case step < 60 || seat != 0:
			r.move(seat, randoms[seat])
		}
		for _, c := range r.watchers { // so that no board is skipped
			c.Site.Room(code) // which brings its node up to date
			c.Sync()
		}
	}
	return r
}

func last[T any](all []T) T { return all[len(all)-1] }

func (r *fairRace) move(seat int, random *rand.Rand) {
	var legal []rules.Move
	for _, text := range last(r.games[seat]).Legal {
		m, _ := rules.ParseMove(text)
		legal = append(legal, m)
	}
	answer := r.racers[seat].Play(racetest.RandomMove(random, legal).String())
	r.games[seat], r.sights[seat] = append(r.games[seat], answer), append(r.sights[seat], last(r.sights[seat]).With(*answer.Board))
}

// due is the moves of the newest board of a seat that Bo and Cy have seen all the cards of.
func (r *fairRace) due(seat int) int {
	covered := func(s racetest.Sight) bool { return last(r.sights[1]).Covers(s) && last(r.sights[2]).Covers(s) }
	return len(slices.DeleteFunc(slices.Clone(r.sights[seat]), func(s racetest.Sight) bool { return !covered(s) })) - 1
}

// checkSockets wants each card and move that a watcher was sent to be the other race's as well.
func (r *fairRace) checkSockets(other *fairRace) {
	for name, c := range r.watchers {
		var newest [3]int
		for _, m := range c.Seen {
			var b protocol.Board
			if m.Type != "board" {
				want(r.t, "a card in another message to "+name, cardOnPage.MatchString(strings.ReplaceAll(m.Raw, `\"`, `"`)), false)
				continue
			} else if testkit.Must(r.t, json.Unmarshal([]byte(m.Raw), &b)); b.Choices != nil {
				newest[b.Seat] = r.due(b.Seat) // one's own holds no news
				continue
			}
			for _, frame := range append(b.Via, protocol.Frame{N: b.N, Move: b.Move, Board: b.Board}) {
				own := other.games[b.Seat][frame.N]
				want(r.t, "a board for "+name, fmt.Sprint(frame.Move, frame.Board), fmt.Sprint(own.Move+" ", *own.Board))
			}
			sameMove := func(m rules.Move, text string) bool { return m.String() == text }
			want(r.t, "the same went by itself", slices.EqualFunc(b.Auto, other.games[b.Seat][b.N].Auto, sameMove), true)
			newest[b.Seat] = b.N
		}
		want(r.t, "the newest boards for "+name, newest, [3]int{r.due(0), r.due(1), r.due(2)})
	}
}

var (
	boardOnPage = regexp.MustCompile(`(?s)id="board-(\d)"(.*?)class="leaving"`)
	cardOnPage  = regexp.MustCompile(`data-card="(\w\w)"`)
)

func (r *fairRace) checkPages(other *fairRace) {
	code, anonymous := r.racers[0].Code, nodetest.Site{T: r.t, URL: r.racers[1].URL}
	for _, page := range []nodetest.Answer{
		anonymous.Get("/r/" + code), anonymous.Get("/r/" + code + "/watch"), anonymous.Get("/tv"), anonymous.Get("/r/" + code + "/tv"), r.racers[1].Get("/r/" + code + "/tv"),
	} {
		boards := boardOnPage.FindAllStringSubmatch(page.Body, -1)
		want(r.t, "boards on a page", len(boards), 2)
		for _, board := range boards {
			var shown []string
			for _, card := range cardOnPage.FindAllStringSubmatch(board[2], -1) {
				shown = append(shown, card[1])
			}
			seat := int(board[1][0] - '0')
			b := other.games[seat][r.due(seat)].Board
			want(r.t, "a page's board", fmt.Sprint(shown), fmt.Sprint(strings.Fields(strings.Join(slices.Concat(b.Foundations, b.Columns, []string{b.ReserveTop, b.WasteTop}), " "))))
		}
	}
	for _, path := range []string{"/r/" + code + "/replay", "/api/v1/rooms/" + code + "/replay/0", "/api/v1/rooms/" + code + "/review/0"} {
		r.racers[0].Get(path).Want(http.StatusConflict)
	}
	record, err := rules.ParseRecord([]byte(anonymous.Get("/api/v1/rooms/" + code + "/record").Want(http.StatusOK).Body))
	testkit.Must(r.t, err)
	for seat, player := range record.Players {
		want(r.t, "moves in the record", len(player.Moves), r.due(seat))
		for n, m := range player.Moves {
			want(r.t, "a move in the record", m.Move.String(), other.games[seat][n+1].Move)
		}
	}
}

// The others play differently once they meet a changed card. That shows in their counts, and so in
// how far boards go, but every card and move that a watcher gets is the same in both races.
func TestCardsThatOneRacerHasNotSeenReachNoWatcher(t *testing.T) {
	t.Parallel()
	for seed, variant := range []rules.Variant{rules.Double, rules.Canfield, rules.Double, rules.CanfieldEasy} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			deck := rules.Shuffle(variant, fmt.Sprint("fair ", seed))
			usual := playFairRace(t, uint64(seed), variant, deck)
			changed := playFairRace(t, uint64(seed), variant, last(usual.sights[2]).Shuffled(deck))
			for _, pair := range [][2]*fairRace{{usual, changed}, {changed, usual}} {
				pair[0].checkSockets(pair[1])
				pair[0].checkPages(pair[1])
			}
			undone := slices.ContainsFunc(usual.games[1], func(m nodetest.Message) bool { return m.Move == "u" })
			if same := fmt.Sprint(last(usual.games[1]).Board) == fmt.Sprint(last(changed.games[1]).Board); same || !undone || usual.due(1) == 0 {
				t.Errorf("the race shows nothing: Bo's games are the same (%t), he undid (%t), and %d of his moves show", same, undone, usual.due(1))
			}
		})
	}
}

func TestFairIsTheDefaultEverywhere(t *testing.T) {
	t.Parallel()
	ada := nodetest.OnFile(t).Start().Player("Ada")
	byForm := func(path string) string {
		code, _, _ := strings.Cut(strings.TrimPrefix(ada.Post(path, "").Header.Get("Location"), "/r/"), "#")
		return ada.Room(code).Options.Watch
	}
	want(t, "the lobby's race, bot, quick race and practice", fmt.Sprint([]string{byForm("/new/race"), byForm("/new/bot"), byForm("/new/quick"), byForm("/new/practice")}), "[fair fair fair fair]")
	want(t, "a party, and POST /rooms", ada.NewParty("").Options.Watch+" "+ada.Room(ada.NewRoom("")).Options.Watch, "fair fair")
}

func TestOnlyChosenBoardsAreSent(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	c := nodetest.Race(`"watch":"fair"`, site.Player("Ada"), site.Player("Bo"))
	watcher := site.OpenWith(c[0].Code, "?boards=none")
	since := 1
	got := func() string {
		var all []string
		for _, m := range watcher.Sync().Seen[since:] {
			if m.Type == "board" || m.Type == "progress" {
				all = append(all, fmt.Sprintf("%s%d@%d", m.Type, m.Seat, m.N))
			}
		}
		since = len(watcher.Seen)
		return strings.Join(all, " ")
	}
	// A mover is answered first, and gets a pong only once the others have been told.
	draw := func(racer *nodetest.Client) { racer.Play("d"); racer.Sync() }
	want(t, "at first", got(), "progress0@0 progress1@0")
	watcher.Send(`{"type":"boards","seats":[0]}`)
	want(t, "once one is chosen", got(), "board0@0")
	draw(c[0])
	want(t, "as it gets ahead", got(), "board0@0 progress0@1")
	draw(c[0])
	want(t, "while it is held", got(), "progress0@2")
	draw(c[1])
	want(t, "as the other follows", got(), "progress1@1 board0@1 progress0@2")
	watcher.Send("boards")
	want(t, "once all are chosen", got(), "board1@1")
	watcher.Send(`{"type":"boards","seats":[50]}`).Refused("bad_message", "seats are 0 to 49")
}
