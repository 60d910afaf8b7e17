package store_test

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store/redisstore"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestRedisStore(t *testing.T) {
	t.Parallel()
	for kind, start := range map[string]func(*testing.T, testkit.Setup) string{
		"single":   func(t *testing.T, s testkit.Setup) string { return s.StartRedis(t).URL() },
		"sentinel": func(t *testing.T, s testkit.Setup) string { return s.StartSentinel(t).URL() },
		"cluster":  func(t *testing.T, s testkit.Setup) string { return s.StartCluster(t).URL() },
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			storetest.Contract(t, storetest.Redis(t, start(t, testkit.Setup{})))
		})
		t.Run(kind+" on Valkey", func(t *testing.T) {
			t.Parallel()
			storetest.Contract(t, storetest.Redis(t, start(t, testkit.Setup{Program: "valkey-server"})))
		})
		t.Run(kind+" with TLS and a password", func(t *testing.T) {
			t.Parallel()
			address := start(t, testkit.Secured(t))
			storetest.Contract(t, storetest.Redis(t, address))

			wrong, _ := url.Parse(address)
			query := wrong.Query()
			query.Del("ca_file")
			query.Set("dialer_retry_timeout", "200ms") // as slow as far servers' handshakes make it
			untrusting := *wrong
			wrong.User, untrusting.RawQuery = url.UserPassword("", "hunter2"), query.Encode()
			wantRefused(t, wrong.String(), "WRONGPASS")
			wantRefused(t, untrusting.String(), "certificate")
		})
	}
}

func TestClusterWithoutShardedPubSub(t *testing.T) {
	t.Parallel()
	before7 := testkit.Setup{}.StartClusterOf(t, 3, `rename-command spublish ""`, `rename-command ssubscribe ""`, `rename-command sunsubscribe ""`)
	s := storetest.Redis(t, before7.URL())
	testkit.Must(t, redisstore.CheckRights(t.Context(), s))
	storetest.Contract(t, s)
}

func wantRefused(t *testing.T, address, text string) {
	t.Helper()
	_, err := redisstore.Open(t.Context(), address)
	if testkit.WantError(t, err, text); strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the password shows in %v", err)
	}
}

func TestServersMayEachHaveTheirOwnCertificateOrShareOne(t *testing.T) {
	t.Parallel()
	for name, hosts := range map[string]struct{ named, others []string }{
		"own":    {[]string{"localhost", "127.0.0.1"}, []string{"127.0.0.1"}},
		"shared": {[]string{"localhost"}, []string{"localhost"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			secured := testkit.Secured(t)
			secured.FirstHosts, secured.Hosts = hosts.named, hosts.others
			for _, address := range []string{secured.StartSentinel(t).URL(), secured.StartCluster(t)[0].URL()} {
				storetest.Contract(t, storetest.Redis(t, strings.Replace(address, "127.0.0.1", "localhost", 1)))
			}
		})
	}
}

func TestCertificateOfAnotherHostIsRefused(t *testing.T) {
	t.Parallel()
	secured := testkit.Secured(t)
	secured.Hosts = []string{"elsewhere.example"}
	wantRefused(t, secured.StartRedis(t).URL(), "certificate")
}

// documentedRights gives the rules of the ACL in the manual, and those that it adds for a Cluster.
func documentedRights(t *testing.T) (least, cluster []any) {
	manual, err := os.ReadFile("../../../../docs/hosting.md")
	testkit.Must(t, err)
	rules := func(pattern string) (all []any) {
		for rule := range strings.FieldsSeq(strings.ReplaceAll(regexp.MustCompile(pattern).FindStringSubmatch(string(manual))[1], "\\", "")) {
			all = append(all, strings.Trim(rule, "'"))
		}
		return all
	}
	return rules("ACL SETUSER canfield on '>PASSWORD' ([^`]+)```"), rules("On a Cluster add `([^`]+)`")
}

func asUser(address string) string { return strings.Replace(address, "//", "//canfield:secret@", 1) }

func TestDocumentedRightsAreEnough(t *testing.T) {
	t.Parallel()
	least, more := documentedRights(t)
	single, cluster := testkit.StartRedis(t), testkit.Setup{}.StartCluster(t)
	user := append([]any{"ACL", "SETUSER", "canfield", "on", ">secret"}, least...)
	single.Do(user...)
	for _, master := range cluster {
		master.Do(slices.Concat(user, more)...)
	}
	for _, address := range []string{single.URL(), cluster.URL()} {
		s := storetest.Redis(t, asUser(address))
		testkit.Must(t, redisstore.CheckRights(t.Context(), s))
		storetest.Contract(t, s)
	}
}

func TestEachMissingRightIsNamedAtTheStart(t *testing.T) {
	t.Parallel()
	least, _ := documentedRights(t)
	redis := testkit.StartRedis(t)
	storetest.Redis(t, redis.URL())
	for i, right := range least {
		redis.Do(slices.Concat([]any{"ACL", "SETUSER", "canfield", "reset", "on", ">secret"}, least[:i], least[i+1:])...)
		s, err := redisstore.Open(t.Context(), asUser(redis.URL()))
		if err == nil {
			err = errors.Join(redisstore.CheckRights(t.Context(), s), s.Close())
		}
		testkit.WantError(t, err, fmt.Sprint("add ", right, " with"))
	}
	redis.Do(append([]any{"ACL", "SETUSER", "canfield"}, least...)...)
	wantRefused(t, asUser(redis.URL())+"/2", "add +select with")
	testkit.Want(t, "keys", redis.Do("DBSIZE"), any(int64(1)))
}
