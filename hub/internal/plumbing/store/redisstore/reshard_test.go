package redisstore_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestEveryCallWorksWhileItsSlotMigrates(t *testing.T) {
	t.Parallel()
	replicated := testkit.StartReplicatedCluster(t)
	plain := testkit.Setup{}.StartCluster(t)
	for kind, c := range map[string]struct {
		testkit.Cluster
		url string
	}{"plain": {plain, plain.URL()}, "replicated": {replicated.Cluster, replicated.URL()}} {
		t.Run(kind, func(t *testing.T) { storetest.WhileSlotsMigrate(t, storetest.Redis(t, c.url), c.Cluster) })
	}
}

// fill stores values, and gives their names in order.
func fill(t *testing.T, s store.Store, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("v%05d", i))
		testkit.Must(t, s.Swap(t.Context(), names[i], nil, []byte("a")))
	}
	return names
}

func valueKey(name string) string { return "canfield:v1:value:{" + name + "}" }

// exportMeanwhile counts the values in a backup, during which something happens.
func exportMeanwhile(t *testing.T, s store.Store, meanwhile func()) int {
	var file bytes.Buffer
	done := make(chan error, 1)
	go func() { done <- backup.Export(t.Context(), s, &file) }()
	meanwhile()
	testkit.Must(t, testkit.Receive(t, done))
	return strings.Count(file.String(), `{"key":`)
}

func TestBackupIsWholeThoughKeysMoveDuringItsScan(t *testing.T) {
	t.Parallel()
	cluster := testkit.StartReplicatedCluster(t)
	s := storetest.Redis(t, cluster.URL()+"&read_timeout=60s")
	names := fill(t, s, 60)
	for i, slow := range cluster.Cluster {
		held, release := slow.Front.Hold("scan")
		exported := exportMeanwhile(t, s, func() {
			defer release()
			testkit.Receive(t, held)
			for _, to := range slices.Delete(slices.Clone(cluster.Cluster), i, i+1) {
				own := slices.IndexFunc(names, func(name string) bool { return cluster.Holder(valueKey(name)) == i })
				cluster.HandOver(valueKey(names[own]), to).Finish()
			}
		})
		testkit.Want(t, "values in the backup", exported, len(names))
	}
}

func TestBackupIsWholeThoughAnotherServerGoesOnWithItsScan(t *testing.T) {
	t.Parallel()
	first := testkit.StartRedis(t)
	relay := testkit.StartRelay(t, first.Addr)
	s := storetest.Redis(t, "redis://"+relay.Addr+"?read_timeout=60s")
	const values = 2500
	first.Do("EVAL", "for i = 1, ARGV[1] do redis.call('SET', 'canfield:v1:value:{' .. i .. '}', 'a') end return 1", 0, values)
	second := first.StartReplica()
	second.Do("REPLICAOF", "NO", "ONE")
	held, release := relay.Hold("scan")
	exported := exportMeanwhile(t, s, func() {
		defer release()
		testkit.Receive(t, held)
		relay.PointAt(second.Addr)
		relay.LoseReply("scan") // of the second page
	})
	testkit.Want(t, "values in the backup", exported, values)
}

func TestBackupFailsWhileKeysAreOnAMasterThatNoLayoutNames(t *testing.T) {
	t.Parallel()
	cluster := testkit.Setup{}.StartCluster(t)
	s := storetest.Redis(t, cluster.URL())
	names := fill(t, s, 10)
	handover := cluster.HandOver(valueKey(names[0]), cluster.AddMaster())
	handover.MoveKeys()
	var file bytes.Buffer
	testkit.WantError(t, backup.Export(t.Context(), s, &file), "resharding")
	testkit.Want(t, "bytes written", file.Len(), 0)
	handover.Finish()
	testkit.Want(t, "values in the backup", exportMeanwhile(t, s, func() {}), len(names))
}
