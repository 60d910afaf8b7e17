//go:build unix

package faulttest

import (
	"math"
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/rules"
)

// TestResultsThatALoneMasterLostComeBack has the leaderboard's master die with no replica in
// step, and with it a history and a rating, while their rooms are on other masters.
func TestResultsThatALoneMasterLostComeBack(t *testing.T) {
	t.Parallel()
	testkit.OnlyInAll(t, "long fault runs")
	takeTurn(t)
	redis := testkit.StartReplicatedCluster(t)
	f := startFleet(t, 1, "--redis="+redis.URL())
	site, s := f.site(0), f.readStore()
	daily := func(player nodetest.Site) (room protocol.Room) {
		player.Post("/api/v1/daily/double", "").Want(http.StatusOK).Into(&room)
		return room
	}
	board := "daily/" + daily(site.Player("Early")).Day + "/double/board"
	victim := redis.Holder("{" + board + "}")
	isLost := func(name string) bool { return redis.Holder("{"+name+"}") == victim }

	var ada nodetest.Site
	var attempt protocol.Room
	for attempt.Code == "" || isLost("room/"+attempt.Code) {
		ada = site.Player("Ada")
		attempt = daily(ada)
	}
	// No id may put both on the victim by itself, since the two slots differ by a constant.
	for _, name := range []string{"games/" + ada.ID, "rating/" + ada.ID} {
		if !isLost(name) {
			redis.HandOver("{"+name+"}", redis.Cluster[victim]).Finish(redis.Replicas...)
		}
	}
	var racers []*nodetest.Client
	for racers == nil || isLost("room/"+racers[0].Code) {
		racers = nodetest.Race(`"watch":"fair"`, ada.At(site), site.Player("Bo"))
	}
	alone := ada.Open(attempt.Code).Send("ready")
	alone.Own()
	racers = append(racers, alone)
	for _, c := range racers {
		c.Play("d")
	}
	results := func() (count int) {
		for _, set := range []string{board, "games/" + ada.ID, "games2/" + ada.ID} {
			members, err := s.Count(t.Context(), set, math.MaxInt64)
			testkit.Must(t, err)
			count += members
		}
		cards, err := ratings.New(s, nil, nil).Find(t.Context(), ada.ID)
		testkit.Must(t, err)
		return count + cards[ada.ID].Shown(rules.Double).Games
	}
	const all = 4 // an entry, two games and a rated race

	mend := redis.Replicas[victim].CutOff()
	testkit.Eventually(t, "the node has given the replica up", func() bool {
		return site.Get("/api/v1/daily/double/"+attempt.Day).Status == http.StatusOK && site.Get("/readyz").Status == http.StatusOK
	})
	var rooms []protocol.Room
	for _, c := range racers {
		c.Send("stop")
	}
	for _, c := range slices.Delete(racers, 0, 1) {
		rooms = append(rooms, c.Phase("finished"))
	}
	testkit.Eventually(t, "the results are stored", func() bool { return results() == all })
	redis.Cluster[victim].Stop(os.Kill)
	redis.Promote(victim)
	mend()
	want(t, "keys of results that the replica had", redis.Cluster[victim].Do("EXISTS", "canfield:v1:set:{"+board+"}"), any(int64(0)))

	s = storetest.Redis(t, redis.URL())
	testkit.Eventually(t, "the results are back", func() bool { return results() == all })
	for _, room := range rooms {
		want(t, "the result", result(site.Room(room.Code)), result(room))
	}
	checkCountedOnce(t, s, rooms...)
}
