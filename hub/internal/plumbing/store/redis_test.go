package store_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestRedisStore(t *testing.T) {
	t.Parallel()
	for kind, start := range map[string]func(*testing.T, testkit.Security) string{
		"single":   func(t *testing.T, s testkit.Security) string { return s.StartRedis(t).URL() },
		"sentinel": func(t *testing.T, s testkit.Security) string { return s.StartSentinel(t).URL() },
		"cluster":  func(t *testing.T, s testkit.Security) string { return s.StartCluster(t).URL() },
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			storetest.Contract(t, storetest.Redis(t, start(t, testkit.Security{})))
		})
		t.Run(kind+" with TLS and a password", func(t *testing.T) {
			t.Parallel()
			address := start(t, testkit.Secured(t))
			storetest.Contract(t, storetest.Redis(t, address))

			wrong, _ := url.Parse(address)
			query := wrong.Query()
			query.Del("ca_file")
			untrusting := *wrong
			wrong.User, untrusting.RawQuery = url.UserPassword("", "hunter2"), query.Encode()
			wantRefused(t, wrong.String(), "WRONGPASS")
			wantRefused(t, untrusting.String(), "certificate")
		})
	}
}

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
	wantRefused(t, testkit.Security{}.StartSentinel(t).Watcher.URL(), "master_name")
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

func TestRiskyRedisSettingsAreNamed(t *testing.T) {
	t.Parallel()
	for want, settings := range map[string][]string{
		"[]":                  {"--appendonly", "yes"},
		"[appendonly is off]": nil,
		"[its maxmemory-policy evicts keys: set noeviction]": {"--appendonly", "yes", "--maxmemory-policy", "allkeys-lru"},
	} {
		s := storetest.Redis(t, testkit.StartRedis(t, settings...).URL())
		if got := fmt.Sprint(redisstore.Risks(t.Context(), s)); got != want {
			t.Errorf("%v: got %s", settings, got)
		}
	}
}
