package audience

import (
	"context"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestCacheKeepsOnlyWhoIsConcernedAndReportsAChange(t *testing.T) {
	p := partstest.New(t)
	p.Player("ada", "Ada")
	p.Player("bo", "Bo")
	with := &Config{Runner: p.Runner, Accounts: p.Accounts, Ratings: ratings.New(p.Store, p.Accounts, nil)}
	cache := newProfileCache(with, p.Runner.NewTask(func(context.Context) {}))
	defer cache.Close()
	known := cache.Of([]string{"ada", "bo", "gone"})
	testkit.Want(t, "the names", known.name("ada")+", "+known.name("gone"), "Ada, Deleted player")

	refresh := func() bool {
		_, changed, err := cache.Refresh(t.Context(), func([]string) []string { return []string{"ada"} })
		testkit.Must(t, err)
		return changed
	}
	testkit.Want(t, "a change with no rename", refresh(), false)
	testkit.Must(t, partstest.Err(p.Accounts.Rename(t.Context(), "ada", "Countess")))
	testkit.Want(t, "a change after one", refresh(), true)
	testkit.Want(t, "the names that are kept", cache.Of(nil).name("ada")+cache.Of(nil).name("bo"), "Countess")
	testkit.Want(t, "an earlier answer", known.name("ada"), "Ada")
}
