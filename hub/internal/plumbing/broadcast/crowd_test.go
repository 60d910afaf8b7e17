package broadcast

import (
	"slices"
	"strconv"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestCrowdKeepsOrderAndEndsOnTheNewest(t *testing.T) {
	const last = 1000
	pairs, everyone := []*pair{open(t), open(t), open(t)}, new(crowd)
	for _, p := range pairs {
		p.out.setCrowd(everyone)
		p.out.SendLater(room, later("first"))
	}
	for n := 1; n <= last; n++ {
		for _, p := range pairs {
			p.out.SendNewest(board, []byte(strconv.Itoa(n)))
		}
	}
	for _, p := range pairs {
		p.expect("first")
		for seen := 0; seen < last; {
			text, err := p.read()
			n, _ := strconv.Atoi(text)
			if err != nil || n <= seen {
				t.Fatalf("got %q, %v after %d", text, err, seen)
			}
			seen = n
		}
	}
}

// stalledCrowd takes itself for busy, and so never writes.
func stalledCrowd() *crowd { return &crowd{working: true} }

func TestOwnAnswersDoNotWaitForTheCrowd(t *testing.T) {
	p := open(t)
	p.out.setCrowd(stalledCrowd())
	p.out.SendNewest(board, []byte("skipped"))
	p.out.SendNewest(board, []byte("newest"))
	testkit.Must(t, p.client.Write(t.Context(), []byte("echo")))
	p.expect("newest", "echo")
}

func TestBurstToACrowdDoesNotOverflow(t *testing.T) {
	p := open(t)
	p.out.setCrowd(stalledCrowd())
	var texts []string
	for i := range 2 * queueSize {
		texts = append(texts, strconv.Itoa(i))
		p.out.Send([]byte(texts[i]))
	}
	p.expect(texts...)
}

func TestGroupPutsLateComersInTheCrowdUnlessPromoted(t *testing.T) {
	var group Group[*pair]
	members := make([]*pair, frontSize+2)
	for i := range members {
		members[i] = &pair{out: NewSession(nil)}
		group.Add(members[i])
	}
	racer, spectator := members[frontSize+1], members[frontSize]
	visits := 0
	for m := range group.All() {
		if visits++; m == racer {
			group.Promote(m)
		}
	}
	testkit.Want(t, "visits", visits, len(members))
	testkit.Want(t, "the racer is at the front", slices.Contains(group.Front(), racer) && racer.out.crowd == nil, true)
	testkit.Want(t, "the spectator's crowd", spectator.out.crowd, &group.crowd)
	group.Remove(racer)
	group.Remove(spectator)
	testkit.Want(t, "members left", len(slices.Collect(group.All())), frontSize)
}
