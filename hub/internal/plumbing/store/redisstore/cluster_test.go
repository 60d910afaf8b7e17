package redisstore_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

const logKey = "canfield:v1:log:{log}"

// watch returns once a store hears "log".
func watch(t *testing.T, s store.Store) <-chan store.Notice {
	notices := make(chan store.Notice, 1000)
	t.Cleanup(s.Watch("log", func(n store.Notice) { notices <- n }))
	testkit.Receive(t, notices)
	return notices
}

func awaitEntry(t *testing.T, notices <-chan store.Notice, head store.Head) {
	t.Helper()
	for testkit.Receive(t, notices).Entry.Head != head {
		continue
	}
}

func appendOne(t *testing.T, s store.Store, at store.Head) store.Head {
	t.Helper()
	testkit.Must(t, s.Append(t.Context(), "log", at, []byte("entry")))
	return at.After([]byte("entry"))
}

func TestAppendIsAnnouncedOnlyIfAnotherNodeListens(t *testing.T) {
	t.Parallel()
	redis := testkit.StartRedis(t)
	one, two := storetest.Redis(t, redis.URL()), storetest.Redis(t, redis.URL())
	own, head := watch(t, one), store.Head{}
	for range 200 {
		head = appendOne(t, one, head)
	}
	awaitEntry(t, own, head)
	testkit.Want(t, "only probes, one a second, were published", redis.Calls("publish") < 100, true)

	head = appendOne(t, two, head) // which does not listen itself
	awaitEntry(t, own, head)
	others := watch(t, two)
	awaitEntry(t, others, appendOne(t, one, head))
}

func TestNoticesStayOnTheirMasterAndFollowTheirSlot(t *testing.T) {
	t.Parallel()
	cluster := testkit.Setup{}.StartCluster(t)
	one, two := storetest.Redis(t, cluster.URL()), storetest.Redis(t, cluster.URL())
	notices := watch(t, two)
	awaitEntry(t, notices, appendOne(t, one, store.Head{}))

	testkit.Must(t, one.PutLog(t.Context(), "log", nil)) // so that the slot has no key to carry
	to := cluster[(cluster.Holder(logKey)+1)%len(cluster)]
	slot, id := to.Do("CLUSTER", "KEYSLOT", logKey), to.Do("CLUSTER", "MYID")
	for _, master := range cluster {
		master.Do("CLUSTER", "SETSLOT", slot, "NODE", id)
	}
	to.Await(logKey+" 1", "PUBSUB", "SHARDNUMSUB", logKey)
	awaitEntry(t, notices, appendOne(t, one, store.Head{}))
	for _, master := range cluster {
		testkit.Want(t, "notices crossed the bus", strings.Contains(fmt.Sprint(master.Do("CLUSTER", "INFO")), "messages_publish"), false)
	}
}

func TestDeadMasterThatWasReplacedStopsNoStartAndNoBackup(t *testing.T) {
	t.Parallel()
	cluster := testkit.StartReplicatedCluster(t)
	cluster.Cluster[0].Stop(os.Kill)
	cluster.Promote(0)
	for _, server := range slices.Concat(cluster.Cluster, cluster.Replicas[1:]) {
		server.Await("[0 5460 [127.0.0.1 "+strings.TrimPrefix(cluster.Cluster[0].Front.Addr, "127.0.0.1:"), "CLUSTER", "SLOTS")
	}
	s := storetest.Redis(t, cluster.URL())
	testkit.Must(t, errors.Join(redisstore.CheckRights(t.Context(), s), redisstore.CheckDurable(t.Context(), s), backup.Export(t.Context(), s, io.Discard)))
}
