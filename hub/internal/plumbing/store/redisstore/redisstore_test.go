package redisstore_test

import (
	"fmt"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func wantRefused(t *testing.T, address, text string) {
	t.Helper()
	_, err := redisstore.Open(t.Context(), address)
	if testkit.WantError(t, err, text); strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the password shows in %v", err)
	}
}

func TestBadRedisURLsAreExplainedWithoutThePassword(t *testing.T) {
	t.Parallel()
	nobody := "redis://u:hunter2@" + testkit.FreeAddr(t)
	for address, text := range map[string]string{
		"redis://u:hunter2@127.0.0.1:x":              "not valid",
		"redis://u:1/hunter2@127.0.0.1":              "%-escaped",
		"u:hunter2@127.0.0.1:6379":                   "redis://",
		nobody:                                       "cannot use Redis",
		nobody + "?master_name=m&pasword=hunter2":    "not valid",
		nobody + "?addr=hunter2":                     "not valid",
		nobody + "?master_name=m&route_randomly=1":   "route_randomly",
		nobody + "?ca_file=ca.pem":                   "rediss://",
		"rediss" + nobody[5:] + "?ca_file=no-ca.pem": "no-ca.pem",
	} {
		wantRefused(t, address, text)
	}
}

func TestSentinelNeedsItsMastersName(t *testing.T) {
	t.Parallel()
	wantRefused(t, testkit.Setup{}.StartSentinel(t).Watcher.URL(), "master_name")
}

func TestNewerRedisFormatIsRefusedAndUntouched(t *testing.T) {
	t.Parallel()
	redis := testkit.StartRedis(t)
	redis.Do("SET", "canfield:format", store.Format+1)
	wantRefused(t, redis.URL(), "run a newer canfield")
	if info := fmt.Sprint(redis.Do("INFO", "persistence")); !strings.Contains(info, "rdb_changes_since_last_save:1\r") {
		t.Errorf("something was written:\n%s", info)
	}
}

func TestAppendOutlivesForgottenScriptsAndALostReply(t *testing.T) {
	t.Parallel()
	redis, entry := testkit.StartRedis(t), []byte("an entry")
	relay := testkit.StartRelay(t, redis.Addr)
	s := storetest.Redis(t, "redis://"+relay.Addr)
	var head store.Head
	add := func() {
		testkit.Must(t, s.Append(t.Context(), "log", head, entry))
		head = head.After(entry)
	}
	add()
	redis.Do("SCRIPT", "FLUSH")
	add()
	lost := relay.LoseReply(string(entry))
	add()
	testkit.Receive(t, lost)
	entries, err := s.Read(t.Context(), "log", store.Head{})
	testkit.Must(t, err)
	testkit.Want(t, "the log's length", len(entries), 3)
}

func TestWatchGivesABlankNoticeForWhatItCannotTell(t *testing.T) {
	t.Parallel()
	const channel = logKey
	redis, notices := testkit.StartRedis(t), make(chan store.Notice, 8)
	s := storetest.Redis(t, redis.URL())
	stop := s.Watch("log", func(n store.Notice) { notices <- n })
	testkit.Receive(t, notices)
	for _, command := range [][]any{{"CLIENT", "KILL", "TYPE", "pubsub"}, {"PUBLISH", channel, "nonsense"}, {"PUBLISH", channel, "1 short"}} {
		redis.Do(command...)
		testkit.Want(t, fmt.Sprint("the notice after ", command), fmt.Sprint(testkit.Receive(t, notices)), fmt.Sprint(store.Notice{}))
	}
	stop()
	redis.Await(channel+" 0", "PUBSUB", "NUMSUB", channel)
}
