//go:build unix

package faulttest

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/canfield-race/canfield/hub/internal/node"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var (
	allButLast  = racetest.WinLine[:len(racetest.WinLine)-1]
	winningMove = fmt.Sprintf(`{"type":"move","n":%d,"move":%q}`, len(racetest.WinLine), racetest.WinLine[len(allButLast)])
)

type hookedStore struct {
	store.Store
	beforeAppend func(entry string)
}

func (s hookedStore) Append(ctx context.Context, log string, at store.Head, entry []byte) error {
	s.beforeAppend(string(entry))
	return s.Store.Append(ctx, log, at, entry)
}

func beforeAppend(hook func(entry string)) func(*node.Config) {
	return func(c *node.Config) { c.Store = hookedStore{c.Store, hook} }
}

// collision has two nodes each decide on an entry that holds a text before
// either stores it, once it is armed.
func collision(text string) (adjust func() func(*node.Config), arm func()) {
	var armed atomic.Bool
	var decided sync.WaitGroup
	decided.Add(2)
	return func() func(*node.Config) {
		arrive := sync.OnceFunc(decided.Done)
		return beforeAppend(func(entry string) {
			if armed.Load() && strings.Contains(entry, text) {
				arrive()
				decided.Wait()
			}
		})
	}, func() { armed.Store(true) }
}

func TestTwoWinsAtTheSameInstant(t *testing.T) {
	inEachWorld(t, func(t *testing.T, w *nodetest.World) {
		colliding, arm := collision(" wf")
		c := nodetest.Race(racetest.WinOption, w.Start(colliding()).Player("Ada"), w.Start(colliding()).Player("Bo"))
		c[0].Play(allButLast...)
		c[1].Play(allButLast...)
		arm()
		c[0].Send("%s", winningMove)
		c[1].Send("%s", winningMove)
		room := c[0].Phase("finished")
		want(t, "the result on the other node", result(c[1].Phase("finished")), result(room))
		ada, bo := room.Seats[0], room.Seats[1]
		want(t, "statuses", ada.Status+" "+bo.Status, "won won")
		want(t, "times", ada.EndedMilli, bo.EndedMilli)
		want(t, "one is first and one second", ada.Place*bo.Place, 2)
	})
}

func TestTenJoinsForTheLastSeat(t *testing.T) {
	inEachWorld(t, func(t *testing.T, w *nodetest.World) {
		colliding, arm := collision(`"joined"`)
		nodes := []*nodetest.Node{w.Start(colliding()), w.Start(colliding())}
		code := nodes[0].Player("Host").NewRoom(`{"seed":"any"}`)
		var joiners []*nodetest.Client
		for i := range 10 {
			joiners = append(joiners, nodes[i%2].Player("").Open(code))
		}
		arm()
		for _, c := range joiners {
			c.Send("join")
		}
		seated := 0
		for _, c := range joiners {
			if c.Until(func(r protocol.Room) bool { return len(r.Seats) == 2 }).You == nil {
				c.Refused(refusal.RoomFull, "seats are taken")
			} else {
				seated++
			}
		}
		want(t, "players told that the seat is theirs", seated, 1)
	})
}

func TestWinAtTheTimeLimit(t *testing.T) {
	inEachWorld(t, func(t *testing.T, w *nodetest.World) {
		one, two := w.Start(), w.Start()
		c := nodetest.Race(racetest.WinOption+`,"timeLimit":60`, one.Player("Ada"), two.Player("Bo"))
		c[0].Play(allButLast...)
		c[1].Play(allButLast...)
		w.Clock.Advance(time.Minute - time.Millisecond)
		c[0].Send("%s", winningMove).Own()
		w.Clock.Advance(time.Millisecond)
		c[1].Send("%s", winningMove).Refused(refusal.NotRacing, "over")
		room := c[0].Phase("finished")
		want(t, "the result on the other node", result(c[1].Phase("finished")), result(room))
		want(t, "a millisecond early", fmt.Sprint(room.Seats[0].Status, room.Seats[0].EndedMilli), "won59999")
		want(t, "at the limit", fmt.Sprint(room.Seats[1].Reason, room.Seats[1].N), fmt.Sprint("time", len(allButLast)))
	})
}

func TestWinThatAnotherNodesTimeLimitOvertakes(t *testing.T) {
	inEachWorld(t, func(t *testing.T, w *nodetest.World) {
		var armed atomic.Bool
		decided, ended := make(chan struct{}), make(chan struct{})
		slow := w.Start(beforeAppend(func(entry string) {
			if isMove([]byte(entry)) && armed.Swap(false) {
				close(decided)
				select {
				case <-ended:
				case <-t.Context().Done():
				}
			}
		}))
		c := nodetest.Race(racetest.WinOption+`,"timeLimit":60`, slow.Player("Ada"), w.Start().Player("Bo"))
		c[0].Play(allButLast...)
		w.Clock.Advance(time.Minute - time.Millisecond)
		armed.Store(true)
		c[0].Send("%s", winningMove)
		testkit.Receive(t, decided)
		w.Clock.Advance(time.Millisecond)
		room := c[1].Phase("finished")
		close(ended)
		c[0].Refused(refusal.NotRacing, "over")
		want(t, "the result on the slow node", result(c[0].Phase("finished")), result(room))
		want(t, "the reason", room.Seats[0].Reason, "time")
	})
}

type skewedClock struct {
	clockwork.Clock
	by time.Duration
}

func (c skewedClock) Now() time.Time                  { return c.Clock.Now().Add(c.by) }
func (c skewedClock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }

func TestClocksThatDifferBy5Seconds(t *testing.T) {
	inEachWorld(t, func(t *testing.T, w *nodetest.World) {
		var players []nodetest.Site
		for _, by := range []time.Duration{-5 * time.Second, 0, 5 * time.Second} {
			players = append(players, w.Start(func(c *node.Config) { c.Clock = skewedClock{c.Clock, by} }).Player(""))
		}
		racers := nodetest.Race(racetest.WinOption+`,"timeLimit":4`, players...)
		w.Clock.Advance(3 * time.Second)
		for _, c := range racers {
			want(t, "the node's time", c.Site.Room(c.Code).Now, w.Clock.Now().UnixMilli())
		}
		racers[2].Play(racetest.WinLine...)
		racers[0].Play(racetest.WinLine...)
		w.Clock.Advance(time.Second)
		for _, c := range racers {
			seats := c.Phase("finished").Seats
			want(t, "places and times", fmt.Sprint(seats[0].Place, seats[0].EndedMilli, seats[1].Place, seats[1].EndedMilli, seats[2].Place, seats[2].EndedMilli), "2 3000 3 4000 1 3000")
		}
	})
}
