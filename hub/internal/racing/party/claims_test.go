package party_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/racing/party"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

// move has a newcomer claim a place, and someone approve that.
func (e *evening) move(place, newcomer, approver string) {
	e.t.Helper()
	e.must(e.Claim(e.as(newcomer), place))
	e.must(e.Approve(e.as(approver), newcomer))
}

func (e *evening) people() string { return strings.Join(e.People(), " ") }

// refuses gives a check of a request's answer.
func (e *evening) refuses(code refusal.Code) func(*party.Event, error) {
	return func(_ *party.Event, err error) {
		e.t.Helper()
		if !refusal.Is(err, code) {
			e.t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestPlaceMovesWithAllThatItHas(t *testing.T) {
	e := start(t, 1, "bo", "cy")
	e.play("bo ada cy")
	e.must(e.Renew(e.as("ada")))
	e.must(e.Configure(e.as("ada"), party.Settings{Rounds: new(0)}))
	e.must(e.CountWeeks(e.now, "", "2026-12-14", []party.Week{{Monday: "2026-12-14", Row: party.Row{Player: "bo", Points: 9}}}))
	e.play("bo cy ada")
	e.must(e.GiveHeadStart(e.as("ada"), "bo", model.HeadStart{Cards: 4}))
	e.must(e.Lock(e.as("ada"), true))
	colour := e.Member("bo").Colour
	holds := func(player string) {
		t.Helper()
		testkit.Want(t, "people", e.people(), "ada "+player+" cy")
		testkit.Want(t, "standings", e.standings(), player+" 3, cy 2, ada 1")
		testkit.Want(t, "its wins", fmt.Sprint(e.Champions[0].Player, e.Weeks[0].Player, e.Results[0].Winner().Player, e.Standings()[0].Firsts), fmt.Sprint(player, player, player, 1))
		testkit.Want(t, "its head start and colour", fmt.Sprint(e.Member(player).HeadStart.Cards, e.Member(player).Colour), fmt.Sprint(4, colour))
	}
	earlier := e.State
	e.move("bo", "new", "ada")
	holds("new")
	testkit.Want(t, "a copy from before", earlier.Standings()[0].Player+earlier.Champions[0].Player+earlier.Weeks[0].Player, "bobobo")
	e.must(e.Approve(e.as("ada"), "new"))
	e.must(e.Claim(e.as("bo"), "new")) // which needs nobody's word
	holds("bo")
	e.move("bo", "new", "ada")
	e.refuses(refusal.Forbidden)(e.Undo(e.as("cy"), "bo"))
	e.must(e.Undo(e.as("ada"), "bo"))
	holds("bo")
}

func TestNewcomerKeepsWhatTheyWonAndNoRoundCountsTwice(t *testing.T) {
	e := start(t, 0, "bo")
	e.play("bo ada")
	e.must(e.Join("new"))
	e.play("new ada BO")
	e.play("new ada")
	const apart = "new 5, ada 4, bo 3"
	testkit.Want(t, "before", e.standings(), apart)
	e.move("bo", "new", "ada")
	testkit.Want(t, "as one", e.standings(), "new 7, ada 4")
	e.must(e.Undo(e.as("bo"), "bo"))
	testkit.Want(t, "after an undo", e.standings(), apart)

	e.move("bo", "new", "ada")
	e.play("new ada")
	e.must(e.Join("bo"))
	e.play("bo ada")
	testkit.Want(t, "with the old browser as someone else", e.standings(), "new 9, ada 6, bo 2")
}

func TestRoundThatRunsDuringAMoveCountsForThePlace(t *testing.T) {
	e := start(t, 0, "bo")
	table := e.deal()
	table.Play("ada join,bo join,ada ready,bo ready,wait 3s,bo line all")
	e.now = table.Now
	e.move("bo", "new", "ada")
	table.Play("ada stop")
	for range 2 {
		e.must(e.Follow(table.Room.View(table.Now)))
	}
	testkit.Want(t, "standings", e.standings(), "new 2, ada 1")
	testkit.Want(t, "times counted", strings.Count(strings.Join(e.log, ""), `"counted"`), 1)
}

func TestChampionStaysWhenTwoRowsBecomeOne(t *testing.T) {
	e := start(t, 3, "bo", "new")
	e.play("bo ada")
	e.play("new ada")
	e.play("ada new")
	testkit.Want(t, "standings", e.standings(), "ada 4, new 3, bo 2")
	e.move("bo", "new", "ada")
	testkit.Want(t, "standings", e.standings(), "ada 4, new 5")
	testkit.Want(t, "champion", e.Champion().Player, "ada")
}

func TestWhoAnswersAClaim(t *testing.T) {
	e := start(t, 0, "bo", "cy")
	e.play("ada cy")
	e.must(e.Join("di"))
	e.must(e.Join("new"))
	standIn := func(player string) *model.Room { return &model.Room{Owner: "ada", Hosting: player} }
	answerers := func(place string, round *model.Room) (players []string) {
		e.must(e.Claim(e.as("new"), place))
		e.must(e.Join("late"))
		for _, player := range append(e.People(), "stranger") {
			if _, err := e.Approve(party.Asker{Player: player, Now: e.now, Round: round}, "new"); err == nil {
				players = append(players, player)
			}
		}
		return players
	}
	testkit.Want(t, "for a member", fmt.Sprint(answerers("cy", nil)), "[ada cy]")
	testkit.Want(t, "with a stand-in", fmt.Sprint(answerers("cy", standIn("di"))), "[ada cy di]")
	testkit.Want(t, "with the newcomer standing in", fmt.Sprint(answerers("cy", standIn("new"))), "[ada cy]")
	testkit.Want(t, "for the host", fmt.Sprint(answerers("ada", standIn("di"))), "[ada bo cy]")
	e.must(e.Approve(e.as("bo"), "new"))
	testkit.Want(t, "host", e.Host, "new")
	testkit.Want(t, "told", e.IsNews(e.as("di"), e.Moves[0]), true)
	e.refuses(refusal.Forbidden)(e.Undo(party.Asker{Player: "di", Now: e.now, Round: &model.Room{Owner: "new", Hosting: "di"}}, "ada"))
}

func TestNewMemberIsOfferedOnlyThoseWhomTheyMayBe(t *testing.T) {
	e := start(t, 0, "bo", "cy", "new", "later")
	e.play("ada cy new")
	offered := func() (players []string) {
		for _, m := range e.Claimable(e.as("new")) {
			players = append(players, m.Player)
		}
		return players
	}
	testkit.Want(t, "at first", fmt.Sprint(offered()), "[bo]")
	e.now += (14 * 24 * time.Hour).Milliseconds()
	testkit.Want(t, "after two weeks", len(offered()), 0)
}

func TestHostWhoIsAloneHasNobodyToVouchForThem(t *testing.T) {
	e := start(t, 0)
	testkit.Want(t, "places on offer", len(e.Claimable(e.as("new"))), 0)
	e.must(e.Claim(e.as("new"), "ada"))
	e.must(e.Join("accomplice"))
	e.refuses(refusal.Forbidden)(e.Approve(e.as("accomplice"), "new"))
}

func TestFalseHostCannotKeepTheParty(t *testing.T) {
	e := start(t, 0, "bo", "friend")
	e.play("ada bo")
	e.move("ada", "thief", "bo")
	e.move("thief", "second", "bo")
	e.must(e.Forget("thief"))
	e.must(e.HandOver(e.as("second"), "friend"))
	e.must(e.Remove(e.as("friend"), "second"))
	e.now += (60 * 24 * time.Hour).Milliseconds()
	e.must(e.Undo(e.as("ada"), "ada"))
	testkit.Want(t, "host", e.Host, "ada")
	testkit.Want(t, "standings", e.standings(), "ada 2, bo 1, friend 0")
}

func TestOldBrowserIsNoWayRoundARemoval(t *testing.T) {
	e := start(t, 0, "bo")
	e.move("bo", "new", "ada")
	e.must(e.Remove(e.as("ada"), "new"))
	e.refuses(refusal.Forbidden)(e.Undo(e.as("bo"), "bo"))
	e.refuses(refusal.Forbidden)(e.Claim(e.as("new"), "ada"))
}

func TestClaimsAreBoundedAndLapse(t *testing.T) {
	e := start(t, 0, "bo")
	e.refuses(refusal.BadRequest)(e.Claim(e.as("new"), "nobody"))
	e.refuses(refusal.BadRequest)(e.Claim(e.as("bo"), "bo"))
	for range 5 {
		e.must(e.Claim(e.as("new"), "bo"))
		e.must(e.Claim(e.as("new"), "bo"))
		e.must(e.Decline(e.as("ada"), "new"))
	}
	e.refuses(refusal.RateLimited)(e.Claim(e.as("new"), "bo"))
	e.refuses(refusal.BadRequest)(e.Approve(e.as("ada"), "new"))
	for i := range 20 {
		e.must(e.Claim(e.as(fmt.Sprint(i)), "bo"))
	}
	e.must(e.Decline(e.as("0"), "0"))
	e.refuses(refusal.RateLimited)(e.Claim(e.as("more"), "bo"))
	e.must(e.Decline(e.as("ada"), "1"))
	e.must(e.Claim(e.as("more"), "bo"))
	e.now += (14 * 24 * time.Hour).Milliseconds()
	e.refuses(refusal.BadRequest)(e.Approve(e.as("ada"), "2"))
	e.must(e.Claim(e.as("new"), "bo"))
	testkit.Want(t, "claims kept", len(e.Claims), 1)
}

func TestVisitorIsWaitedForOnlyWhileConnected(t *testing.T) {
	e := start(t, 0, "bo")
	e.must(e.Visit(e.as("guest")))
	e.must(e.Visit(e.as("gone")))
	table := e.deal()
	table.Decide(table.Room.As("guest").Join("node"))
	table.Play("ada join,bo join,ada ready,bo ready")
	room := table.Room.View(table.Now)
	testkit.Want(t, "the round", fmt.Sprint(room.Phase, " ", len(room.Seats), len(room.Unseated)), "waiting 3 0")
	testkit.Want(t, "members", e.people(), "ada bo")

	e.must(e.Lock(party.Asker{Player: "ada", Round: room}, true))
	e.refuses(refusal.Forbidden)(e.Join("gone"))
	testkit.Want(t, "who was seen may join", e.Admits("guest"), nil)
	table.Play("guest depart")
	room = table.Room.View(table.Now)
	testkit.Want(t, "the round", fmt.Sprint(room.Phase, " ", len(room.Seats), len(room.Unseated)), "countdown 2 0")
}

func TestVisitorNeverStandsInForTheHost(t *testing.T) {
	e := start(t, 0)
	e.must(e.Visit(e.as("guest")))
	table := e.deal()
	table.Decide(table.Room.As("guest").Join("node"))
	table.Play("wait 5m")
	testkit.Want(t, "who hosts", table.Room.Hosting(), "ada")
}

func TestAnyRequestsLeaveAPartyWhole(t *testing.T) {
	players := strings.Fields("ada bo cy di ed flo")
	for seed := range uint64(100) {
		random, e := rand.New(rand.NewPCG(seed, 0)), start(t, 0, "bo", "cy")
		e.play("bo ada cy")
		for range 500 {
			by, other := e.as(players[random.IntN(len(players))]), players[random.IntN(len(players))]
			requests := []func() (*party.Event, error){
				func() (*party.Event, error) { return e.Claim(by, other) },
				func() (*party.Event, error) { return e.Approve(e.as(e.Approver(by, other)), by.Player) },
				func() (*party.Event, error) { return e.Decline(by, other) },
				func() (*party.Event, error) { return e.Undo(by, other) },
				func() (*party.Event, error) { return e.Visit(by) },
				func() (*party.Event, error) { return e.Join(by.Player) },
				func() (*party.Event, error) { return e.Leave(by.Player) },
				func() (*party.Event, error) { return e.Remove(by, other) },
				func() (*party.Event, error) { return e.Restore(by, other) },
				func() (*party.Event, error) { return e.HandOver(by, other) },
			}
			event, _ := requests[random.IntN(len(requests))]()
			e.must(event, nil)
			var ids []string
			for _, m := range slices.Concat(e.Members, e.Visitors, e.Removed) {
				ids = append(ids, m.Player)
			}
			if len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) || (len(e.Members) > 0 && e.Member(e.Host) == nil) {
				t.Fatalf("seed %d: %v with the host %s, after\n%s", seed, ids, e.Host, strings.Join(e.log, "\n"))
			}
		}
	}
}

func TestMembersOwnNoStandsAndAnUndoIsNone(t *testing.T) {
	e := start(t, 0, "bo")
	e.must(e.Claim(e.as("new"), "bo"))
	e.must(e.Decline(e.as("bo"), "new"))
	e.refuses(refusal.Forbidden)(e.Claim(e.as("new"), "bo"))

	e.move("bo", "phone", "ada")
	e.must(e.Undo(e.as("bo"), "bo"))
	testkit.Want(t, "the one who gave it back is told", e.ClaimBy("phone").Undone, true)
	e.move("bo", "phone", "ada")
	testkit.Want(t, "people", e.people(), "ada phone")
}
