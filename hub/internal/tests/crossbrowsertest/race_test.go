//go:build linux

package crossbrowsertest

import (
	"fmt"
	"strconv"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestShortRaceInFirefox(t *testing.T) { shortRace(t, firefox) }

func TestShortRaceInWebKit(t *testing.T) { shortRace(t, webKit) }

// shortRace has a new visitor race Ada, who plays over the protocol.
func shortRace(t *testing.T, start func(*testing.T) endpoint) {
	testkit.OnlyInAll(t, "other browsers")
	node := nodetest.OnFile(t).Start(nodetest.RealTime)
	url := serveFailingOnErrors(t, node.Node)
	p := player{page{t, start(t)}, rules.NewGame(race.DealSeed(rules.Double, racetest.WinSeed), true)}

	p.open(url)
	p.see("html.reports-errors")
	p.wantReadable("body", "h1", "#new-race", "#new-practice")
	p.click("#new-practice")
	p.click("#just-play")
	p.see(`#own-board[data-n="0"]`)

	host := node.Player("Ada")
	code := host.NewRoom(fmt.Sprintf(`{"countdown":0,"seats":2,%s}`, racetest.WinOption))
	ada := host.Open(code).Join().Send("ready")
	p.open(url + "/r/" + code)
	p.see("#seat-0", "Ada")
	p.click("#ready")
	ada.Own()
	p.see(`#own-board[data-n="0"]`)
	p.wantReadable("[data-clock]", "#lane-0 .best", "#undo", `#own-board .card[data-card$="S"]`, `#own-board .card[data-card$="H"]`)

	p.holdAndPick(racetest.WinLine[0])
	p.play(racetest.WinLine[1:25]...)
	ada.Play(racetest.WinLine[:60]...)
	adaHome := node.Room(code).Seats[0].Best
	p.see("#lane-0 .best", strconv.Itoa(adaHome))

	p.click(`[data-open="stop"]`)
	p.click(`#stop [data-send="stop"]`)
	own := ada.Send("stop").Phase("finished").Seats[1]
	testkit.Want(t, "the moves that the server has", own.N, p.game.Moves())
	p.see("#placings tbody tr:first-child", "Ada", strconv.Itoa(adaHome))
	p.see("#placings tbody tr:last-child", "you", strconv.Itoa(p.game.Best()))
	p.wantReadable("#headline", "#placings td")
}
