package store_test

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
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
			testkit.OnlyInAll(t, "Valkey")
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

func TestClusterThatIsSlowToGreetOpens(t *testing.T) {
	t.Parallel()
	seed := testkit.StartRelay(t, testkit.Setup{}.StartCluster(t)[0].Addr)
	held, release := seed.Hold("slots")
	go func() {
		<-held
		time.AfterFunc(600*time.Millisecond, release) // the delay that is under test
	}()
	storetest.Redis(t, "redis://"+seed.Addr)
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

func TestDocumentedRightsAreEnoughThroughAFailover(t *testing.T) {
	t.Parallel()
	least, _ := storetest.DocumentedRights(t)
	redis := testkit.Setup{}.StartSentinel(t)
	storetest.Grant(least, redis.Master, redis.Replica)
	s := storetest.Redis(t, redis.URL()+"&username=canfield&password=secret")
	testkit.Must(t, errors.Join(redisstore.CheckRights(t.Context(), s), redisstore.CheckDurable(t.Context(), s)))
	storetest.Contract(t, s)
	before, err := store.ListAll(t.Context(), s)
	testkit.Must(t, err)
	redis.Promote()
	wantGoesOn(t, s, before)
	wantNothingDenied(t, redis.Master, redis.Replica)
}

func TestDocumentedRightsAreEnoughThroughAReshardAndAFailover(t *testing.T) {
	t.Parallel()
	least, more := storetest.DocumentedRights(t)
	redis := testkit.StartReplicatedCluster(t)
	servers := slices.Concat(redis.Cluster, redis.Replicas)
	storetest.Grant(slices.Concat(least, more), servers...)
	s := storetest.Redis(t, storetest.AsUser(redis.URL()))
	testkit.Must(t, redisstore.CheckRights(t.Context(), s))
	storetest.Contract(t, s)
	storetest.WhileSlotsMigrate(t, s, redis.Cluster)
	before, err := store.ListAll(t.Context(), s)
	testkit.Must(t, err)
	redis.Swap(redis.Holder("{after}"))
	wantGoesOn(t, s, before)
	wantNothingDenied(t, servers...)
}

func wantGoesOn(t *testing.T, s store.Store, before store.Names) {
	testkit.Must(t, s.Add(t.Context(), "after", store.Member{Name: "a"}))
	after, err := store.ListAll(t.Context(), s)
	testkit.Must(t, err)
	testkit.Want(t, "names", after.Len(), before.Len()+1)
}

// wantNothingDenied leaves out what the library tries as it connects, and does without.
func wantNothingDenied(t *testing.T, servers ...*testkit.Redis) {
	for _, server := range servers {
		for _, denial := range server.Do("ACL", "LOG", 128).([]any) {
			if text := fmt.Sprint(denial); !strings.Contains(text, "object client") {
				t.Error(text)
			}
		}
	}
}

func TestRedisWithItsOwnDefaultsIsRefusedUnderTheLeastRights(t *testing.T) {
	t.Parallel()
	least, _ := storetest.DocumentedRights(t)
	redis := testkit.StartRedis(t, "--appendonly", "no")
	storetest.Grant(least, redis)
	testkit.WantError(t, redisstore.CheckDurable(t.Context(), storetest.Redis(t, storetest.AsUser(redis.URL()))), "CONFIG SET appendonly yes")
}

// wantEachNamed takes some rights away in turn, on one server.
func wantEachNamed(t *testing.T, address string, server *testkit.Redis, all, some []any) {
	for _, right := range some {
		storetest.Grant(slices.DeleteFunc(slices.Clone(all), func(other any) bool { return other == right }), server)
		s, err := redisstore.Open(t.Context(), storetest.AsUser(address))
		if err == nil {
			err = errors.Join(redisstore.CheckRights(t.Context(), s), s.Close())
		}
		testkit.WantError(t, err, fmt.Sprint(server.Addr, ": add ", right, " with"))
	}
	storetest.Grant(all, server)
}

func TestEachMissingRightIsNamedAtTheStart(t *testing.T) {
	t.Parallel()
	least, more := storetest.DocumentedRights(t)
	redis := testkit.StartRedis(t)
	redis.StartReplica()
	storetest.Redis(t, redis.URL())
	wantEachNamed(t, redis.URL(), redis, least, least)
	wantRefused(t, storetest.AsUser(redis.URL())+"/2", "add +select with")
	testkit.Want(t, "keys", redis.Do("DBSIZE"), any(int64(1)))

	cluster, all := testkit.Setup{}.StartCluster(t), slices.Concat(least, more)
	storetest.Grant(all, cluster...)
	for _, master := range cluster {
		wantEachNamed(t, cluster.URL(), master, all, more)
	}
}
