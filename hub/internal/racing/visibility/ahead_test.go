package visibility_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/rules"
)

// outlook is a board message, or a branch of its "ahead".
type outlook struct {
	Board json.RawMessage
	Legal []string
	Homes map[string]int
	Ahead map[string]outlook
}

func parse(t testing.TB, message []byte) (o outlook) {
	testkit.Must(t, json.Unmarshal(message, &o))
	return o
}

// over lays the outlook's fields over the board before it, as a page does.
func (o outlook) over(t testing.TB, b rules.Board) rules.Board {
	b.Columns, b.Foundations = slices.Clone(b.Columns), slices.Clone(b.Foundations)
	testkit.Must(t, json.Unmarshal(o.Board, &b))
	return b
}

// sight is how far into its face-down piles a game's boards have shown.
type sight struct{ stock, reserve int }

func (s *sight) note(table *racetest.Table) {
	seat := table.Room.Seats[0]
	b := new(seat.Game.Position()).Board()
	if seat.N() == 0 {
		*s = sight{b.Stock, b.Reserve}
	}
	*s = sight{min(s.stock, b.Stock), min(s.reserve, b.Reserve)}
}

func eachVariant(t *testing.T, test func(*testing.T, rules.Variant)) {
	for _, v := range rules.Variants() {
		t.Run(string(v), func(t *testing.T) {
			t.Parallel()
			test(t, v)
		})
	}
}

func TestAheadIsTheSameWhateverTheUnseenCards(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		var seen sight
		random, compared := rand.New(rand.NewPCG(1, 2)), 0
		playGames(t, v, 12, func(table *racetest.Table) {
			seen.note(table)
			deck := rules.Shuffle(v, table.Room.Deal.Seed)
			var unseen []int
			for i := range deck {
				if i < seen.reserve-1 || i >= len(deck)-seen.stock {
					unseen = append(unseen, i)
				}
			}
			if len(unseen) < 2 {
				return
			}
			random.Shuffle(len(unseen), func(i, j int) { deck[unseen[i]], deck[unseen[j]] = deck[unseen[j]], deck[unseen[i]] })
			other := load(t, table.Log, func(rules.Variant, string) rules.Position { return rules.Deal(v, deck) })
			got, want := ownBoard(other), ownBoard(table.Room)
			testkit.Want(t, "the message on another deal, from the log", string(got), string(want))
			compared++
		})
		testkit.Want(t, "many were compared", compared > 500, true)
	})
}

// With one deck a card's name tells it from all others.
func TestAheadNamesOnlyCardsThatABoardHasShown(t *testing.T) {
	card := regexp.MustCompile(`\b[2-9ATJQK][CDHS]\b`)
	for _, v := range []rules.Variant{rules.Canfield, rules.CanfieldEasy} {
		var shown map[string]bool
		playGames(t, v, 8, func(table *racetest.Table) {
			if table.Room.Seats[0].N() == 0 {
				shown = map[string]bool{}
			}
			board, ahead, _ := strings.Cut(string(ownBoard(table.Room)), `"ahead"`)
			for _, name := range card.FindAllString(board, -1) {
				shown[name] = true
			}
			for _, name := range card.FindAllString(ahead, -1) {
				testkit.Want(t, name+" has shown", shown[name], true)
			}
		})
	}
}

// judge compares branches with what playing their moves gives, and counts the cases.
type judge struct {
	t     *testing.T
	seen  sight
	cases map[string]int
}

func (j *judge) branches(o outlook, shown rules.Board, game rules.Game, path string, sure bool) {
	for text, branch := range o.Ahead {
		m, err := rules.ParseMove(text)
		testkit.Must(j.t, err)
		played, board, what := game, branch.over(j.t, shown), "after"+path+" "+text
		auto, err := played.Play(m)
		testkit.Must(j.t, err)
		position := played.Position()
		truth := position.Board()
		if sure && !hasUnseen(board) {
			testkit.Want(j.t, what, fmt.Sprintf("%v %v %v", board, branch.Legal, branch.Homes), fmt.Sprintf("%v %v %v", truth, played.Legal(), homesOf(&played)))
			j.count(m, auto, truth, &played)
			j.branches(branch, board, played, path+" "+text, true)
			continue
		}
		testkit.Want(j.t, what+": choices that depend on an unseen card", len(branch.Legal)+len(branch.Homes), 0)
		testkit.Want(j.t, what+": a seen card is blank", sure && board.Stock >= j.seen.stock && board.Reserve >= j.seen.reserve, false)
		// Only this cannot be foreseen, or the branch would tell the card's rank.
		if position.Layout().AutoBase && truth.Home > board.Home {
			j.cases["an unseen base card goes home"]++
			continue
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(fmt.Sprint(board)), `\?\?`, `\w\w`)
		if !regexp.MustCompile(pattern).MatchString(fmt.Sprint(truth)) {
			j.t.Fatalf("%s: got %v, want %v", what, board, truth)
		}
		j.cases["an unseen card"]++
		j.branches(branch, board, played, path+" "+text, false)
	}
}

func (j *judge) count(m rules.Move, auto []rules.Move, truth rules.Board, game *rules.Game) {
	for name, holds := range map[string]bool{
		"an undo":              m == rules.Undo,
		"the waste turns over": m == rules.Draw && truth.Waste == 0,
		"a column is refilled": len(auto) > 0 && auto[0].String()[0] == 'r' && auto[0].String() != "rf",
		"the automatic finish": len(auto) > 1 && game.Won(),
		"a base card goes up":  slices.ContainsFunc(auto, func(m rules.Move) bool { return m.String() == "wf" || m.String() == "rf" }),
	} {
		if holds {
			j.cases[name]++
		}
	}
}

func homesOf(game *rules.Game) map[string]int {
	homes, position := map[string]int{}, game.Position()
	for _, m := range game.Legal() {
		if index, ok := position.Foundation(m); ok {
			homes[m.String()] = index
		}
	}
	return homes
}

func TestAheadIsWhatPlayingGives(t *testing.T) {
	eachVariant(t, func(t *testing.T, v rules.Variant) {
		j := judge{t: t, cases: map[string]int{}}
		playGames(t, v, 8, func(table *racetest.Table) {
			j.seen.note(table)
			root := parse(t, ownBoard(table.Room))
			testkit.Want(t, "the moves with a branch", fmt.Sprint(slices.Sorted(maps.Keys(root.Ahead))), fmt.Sprint(root.Legal))
			j.branches(root, root.over(t, rules.Board{}), *table.Room.Seats[0].Game, "", true)
			if _, draws := root.Ahead["d"]; draws && root.over(t, rules.Board{}).Stock > 12 {
				testkit.Want(t, "four draws are foreseen", root.Ahead["d"].Ahead["d"].Ahead["d"].Ahead["d"].Board != nil, true)
			}
		})
		cases := []string{"an undo", "the waste turns over", "a column is refilled", "the automatic finish", "an unseen card"}
		if v == rules.Double {
			cases = append(cases, "a base card goes up", "an unseen base card goes home")
		}
		for _, name := range cases {
			testkit.Want(t, "the games have the case: "+name, j.cases[name] > 0, true)
		}
	})
}

func TestSeenStockIsKnownAfterTheLogIsLoadedAfresh(t *testing.T) {
	for script, known := range map[string]bool{"d d d": false, "d d d d u u u u": true, strings.Repeat("d ", 13): true} {
		table := racetest.New(t, practice(rules.Canfield, "22", true), "ada ready, ada play "+script)
		root := parse(t, ownBoard(load(t, table.Log, race.DealSeed)))
		fourth := root.Ahead["d"].Ahead["d"].Ahead["d"].Ahead["d"]
		testkit.Want(t, "the fourth draw after "+script+" is known", fourth.Legal != nil && !bytes.Contains(fourth.Board, []byte("??")), known)
	}
}

func TestOnlyThePlayersOwnPageGetsAhead(t *testing.T) {
	for _, c := range cases {
		table := racetest.New(t, c.setup, c.script)
		room := visibility.Take(table.Room, table.Now)
		access := room.Access(c.viewer)
		for _, game := range room.Games() {
			page, plain := string(game.BoardAhead(access)), string(game.Board(access))
			rest, _, ahead := strings.Cut(page, `,"ahead":`)
			if ahead {
				rest += "}"
			}
			testkit.Want(t, c.name+": all but ahead", rest, plain)
			testkit.Want(t, c.name+": ahead", ahead, access.Owns(game.Seat()) && room.Seat(game.Seat()).Status == model.Playing)
		}
	}
}

func TestNothingIsForeseenPastTheLastMove(t *testing.T) {
	table := racetest.New(t, practice(rules.Canfield, "22", true), "ada ready, ada play "+strings.Repeat("d ", rules.MaxMoves-5))
	testkit.Want(t, "five moves before it", parse(t, ownBoard(table.Room)).Ahead != nil, true)
	testkit.Want(t, "four moves before it", parse(t, ownBoard(table.Play("ada play d").Room)).Ahead != nil, false)
}

func TestSnapshotKeepsWhatIsAhead(t *testing.T) {
	table := racetest.New(t, practice(rules.Canfield, "22", true), "ada ready, ada play d d d")
	room, want := visibility.Take(table.Room, table.Now), string(ownBoard(table.Room))
	table.Play("ada play u u 13 d")
	testkit.Want(t, "the message", string(room.Games()[0].BoardAhead(room.Access(ada))), want)
}

// BenchmarkOwnBoard encodes one message, at each position of 40 games in turn.
func BenchmarkOwnBoard(b *testing.B) {
	for _, v := range rules.Variants() {
		var rooms []*race.Room
		playGames(b, v, 40, func(table *racetest.Table) { rooms = append(rooms, table.Room.Clone()) })
		access := visibility.Take(rooms[0], 0).Access(ada)
		run := func(name string, message func(*visibility.Game, visibility.Access) []byte) {
			size := func(r *race.Room) int { return len(message(visibility.GameOf(r, r.Seats[0]), access)) }
			b.Run(string(v)+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					size(rooms[i%len(rooms)])
				}
				total, largest := 0, 0
				for _, r := range rooms {
					total, largest = total+size(r), max(largest, size(r))
				}
				b.ReportMetric(float64(total/len(rooms)), "mean-bytes")
				b.ReportMetric(float64(largest), "max-bytes")
				b.ReportMetric(float64(len(rooms)), "positions")
			})
		}
		run("program", (*visibility.Game).Board)
		run("page", (*visibility.Game).BoardAhead)
	}
}
