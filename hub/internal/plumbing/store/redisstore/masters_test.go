package redisstore

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// masterState is that of a master that came after another, and is as far as its foremost replica.
func masterState(id, former string, offsets ...int) info {
	text := fmt.Appendf(nil, "#\r\nrole:master\r\nmaster_replid:%s\r\nmaster_replid2:%s\r\nmaster_repl_offset:%d\r\nconnected_slaves:%d\r\n",
		id, former, slices.Max(append(offsets, 0)), len(offsets))
	for i, offset := range offsets {
		text = fmt.Appendf(text, "slave%d:ip=h,port=%d,state=online,offset=%d,lag=0\r\n", i, i, offset)
	}
	return info(text)
}

// callTakes is how long a call waits, if only so many replicas acknowledge it.
func callTakes(t *testing.T, m *masters, state info, acknowledged int) time.Duration {
	for began := time.Now(); ; {
		asked := m.awaited()
		if acknowledged < asked {
			time.Sleep(waitFor)
		}
		done, err := m.judge(state, asked, min(acknowledged, asked))
		if testkit.Must(t, err); done {
			return time.Since(began).Truncate(time.Second)
		}
	}
}

func TestReplicaThatKeepsFallingBehindIsLeftOutForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, inStep := &masters{}, masterState("a", "", 300, 300)
		for _, at := range []int{100, 200} {
			inStep, behind := masterState("a", "", at, at), masterState("a", "", at, at+50)
			testkit.Want(t, "a call", callTakes(t, m, inStep, 2), 0)
			testkit.Want(t, "a call as one falls behind", callTakes(t, m, behind, 1), replicaPatience)
			testkit.Want(t, "the next", callTakes(t, m, behind, 1), 0)
		}
		callTakes(t, m, inStep, 2)
		testkit.Want(t, "replicas awaited", m.awaited(), 1)
		time.Sleep(rememberFor)
		callTakes(t, m, inStep, 2)
		testkit.Want(t, "replicas awaited later", m.awaited(), 2)
	})
}

func TestIdleTimeIsNotTimeWaited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &masters{}
		callTakes(t, m, masterState("a", "", 100), 1)
		for range 2 {
			done, _ := m.judge(masterState("a", ""), 1, 0)
			testkit.Want(t, "confirmed", done, false)
			time.Sleep(time.Hour)
		}
	})
}

func TestPromotedMasterAwaitsOnlyItsOwnReplicasAndTheOldConfirmsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &masters{}
		callTakes(t, m, masterState("a", "", 100), 1)
		testkit.Want(t, "a call to the new master", callTakes(t, m, masterState("b", "a"), 0), 0)
		for _, old := range []info{masterState("a", ""), "#\r\nrole:slave\r\n"} {
			_, err := m.judge(old, 0, 0)
			testkit.Want(t, "a call to the old", err, errReplaced)
		}
	})
}
