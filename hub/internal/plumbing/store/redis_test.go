package store_test

import (
	"net/url"
	"strings"
	"testing"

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
