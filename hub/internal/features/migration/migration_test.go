package migration

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/plumbing/backup"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store/storetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var quiet = slog.New(slog.DiscardHandler)

func noCopy() error { return nil }

// makeOld fills a store as the two releases did, side by side.
func makeOld(t *testing.T, s store.Store) store.Store {
	ctx := t.Context()
	add := func(set, name string, score int64) error {
		return s.Add(ctx, set, store.Member{Name: name, Score: score})
	}
	moves := [][]byte{[]byte("{}"), []byte("1 0 d")}
	testkit.Must(t, errors.Join(
		s.SwapMark(ctx, finished, "2"),
		add("games/ada", "plain", -1), add("games2/ada", "goal", -2), add("games2/bo", "goal", -2),
		add("current/ada", "A", -1), add("current2/ada", "B", -2),
		add("daily/2026-12-25/double/board", "ada", 5), add("daily/2026-12-25/double/scripted", "bot", 1<<44),
		s.Swap(ctx, "quick/double", nil, []byte("STALE")), s.Swap(ctx, "quick/canfield", nil, []byte("STALE")),
		s.Swap(ctx, "quick2/double", nil, []byte("WAITS")), add("quick2/left/double", "LEFT", -3),
		s.PutLog(ctx, "room/A", moves), s.PutLog(ctx, "room/B", moves), add("finished", "A", 1), add("finished#7", "B", 1),
		add("packing-backlog#3", "finished", 1), s.Swap(ctx, "packing-cursor", nil, []byte(`"1.0"`)),
	))
	return s
}

const wantMigrated = `mark 3
quick/double WAITS
current/ada [{B -2} {A -1}]
daily/2026-12-25/double/board [{ada 5} {bot 17592186044416}]
daily/closing [{2026-12-25/double 0}]
finished [{A 1}]
finished [{B 1}]
games/ada [{goal -2} {plain -1}]
games/bo [{goal -2}]
quick/left/double [{LEFT -3}]
`

// describe gives a store's mark, values and sets, but for the leases.
func describe(t *testing.T, s store.Store) string {
	mark, unread := s.Mark(t.Context())
	names, err := store.ListAll(t.Context(), s)
	testkit.Must(t, errors.Join(unread, err))
	text := fmt.Appendln(nil, "mark", mark)
	for _, key := range names.Values {
		values, err := s.Get(t.Context(), key)
		testkit.Must(t, err)
		text = fmt.Appendln(text, key, string(values[0]))
	}
	for _, set := range names.Sets {
		members, err := s.Range(t.Context(), set, 0, 100)
		testkit.Must(t, err)
		if set != nodesSet {
			text = fmt.Appendln(text, store.Whole(set), members)
		}
	}
	return string(text)
}

func oldFile(t *testing.T) store.Store { return makeOld(t, storetest.File(t, t.TempDir())) }

func TestOlderProgramsRefuseTheStoreFromTheFirstWriteAndTheCopyIsMadeOnlyBefore(t *testing.T) {
	for writes, killed := 0, true; killed; writes++ {
		s := oldFile(t)
		before := describe(t, s)
		save := func() error {
			testkit.Want(t, "what is copied", describe(t, s), before)
			return nil
		}
		killed = errors.Is(Alone(t.Context(), storetest.Killed(s, writes), quiet, save), storetest.ErrKilled)
		testkit.Want(t, fmt.Sprint("the new mark is there after writes: ", writes), strings.HasPrefix(describe(t, s), "mark 3"), writes > 0)
		testkit.Must(t, Alone(t.Context(), s, quiet, save))
		testkit.Want(t, fmt.Sprint("the store, killed after writes: ", writes), describe(t, s), wantMigrated)
	}
}

func TestNothingChangesIfTheCopyFails(t *testing.T) {
	s := oldFile(t)
	before := describe(t, s)
	testkit.WantError(t, Alone(t.Context(), s, quiet, func() error { return errors.New("no room") }), "no room")
	testkit.Want(t, "the store", describe(t, s), before)
}

func TestImportThatIsKilledAtAnyWriteEndsTheSame(t *testing.T) {
	var file bytes.Buffer
	testkit.Must(t, backup.Export(t.Context(), oldFile(t), &file))
	into := func(s store.Store) error {
		return backup.Import(t.Context(), bytes.NewReader(file.Bytes()), backup.Target{
			Open:    func(context.Context) (store.Store, error) { return s, nil },
			Migrate: func(ctx context.Context, s store.Store) error { return Imported(ctx, s, quiet) },
		})
	}
	for writes, killed := 0, true; killed; writes++ {
		s := storetest.File(t, t.TempDir())
		err := into(storetest.Killed(s, writes))
		killed = errors.Is(err, storetest.ErrKilled)
		if killed {
			testkit.Want(t, "a server refuses it", backup.CheckWhole(t.Context(), s) != nil, writes > 0)
			err = into(storetest.Killed(s, 1000))
		}
		testkit.Must(t, err)
		testkit.Want(t, fmt.Sprint("the store, killed after writes: ", writes), describe(t, s), strings.Replace(wantMigrated, "{A 1}]\nfinished [", "{A 1} ", 1))
	}
}

// measuring fails a test that asks for many members at once.
type measuring struct {
	store.Store
	t *testing.T
}

func (m measuring) Range(ctx context.Context, set string, skip, limit int) ([]store.Member, error) {
	if limit > 2*pageSize {
		m.t.Errorf("%d members of %s are read at once", limit, set)
	}
	return m.Store.Range(ctx, set, skip, limit)
}

func TestLargeStoreIsMigratedInBatches(t *testing.T) {
	const count = 1100 // more than a scan's batch, and than two pages
	s, names := oldFile(t), make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(i)
	}
	testkit.Must(t, together(t.Context(), names, func(ctx context.Context, name string) error {
		return errors.Join(s.Add(ctx, "games2/cy", store.Member{Name: name}), s.Add(ctx, "current2/p"+name, store.Member{Name: "A"}))
	}))
	testkit.Must(t, Alone(t.Context(), measuring{s, t}, quiet, noCopy))
	games, unread := s.Count(t.Context(), "games/cy", 1)
	players, err := store.List(t.Context(), s, store.Set, "current/p")
	testkit.Must(t, errors.Join(unread, err))
	testkit.Want(t, "games and players", [2]int{games, len(players)}, [2]int{count, count})
}

func TestFinishedRoomsArePackedAndADamagedOneStopsNothing(t *testing.T) {
	redis := testkit.StartRedis(t)
	s := makeOld(t, storetest.Redis(t, redis.URL()))
	redis.Do("LSET", "canfield:v1:log:{room/A}", 1, "12345678 not its hash")
	var logged strings.Builder
	testkit.Must(t, Shared(t.Context(), s, slog.New(slog.NewTextHandler(&logged, nil))))
	testkit.Want(t, "records", fmt.Sprint(redis.Do("LLEN", "canfield:v1:log:{room/A}"), redis.Do("LLEN", "canfield:v1:log:{room/B}")), "2 1")
	for _, text := range []string{"migrating the store", "log=room/A", "migrated the store"} {
		testkit.Want(t, "the log has "+text, strings.Contains(logged.String(), text), true)
	}
}

func TestFirstEntriesAreRewrittenOnceAndPacked(t *testing.T) {
	redis := testkit.StartRedis(t)
	m := migrator{makeOld(t, storetest.Redis(t, redis.URL())), quiet}
	change := func(_ context.Context, log string, entries [][]byte) ([]byte, error) {
		if log == "room/A" {
			return []byte("new"), nil
		}
		return entries[0], nil
	}
	testkit.Must(t, m.rewriteFirstEntries(t.Context(), "room/", change))
	testkit.Must(t, migrator{storetest.Killed(m, 0), quiet}.rewriteFirstEntries(t.Context(), "room/", change))
	for log, want := range map[string]string{"room/A": "[new 1 0 d] 1", "room/B": "[{} 1 0 d] 2"} {
		entries, err := m.readLog(t.Context(), log)
		testkit.Must(t, err)
		testkit.Want(t, log+" and its records", fmt.Sprintf("%s %d", entries, redis.Do("LLEN", "canfield:v1:log:{"+log+"}")), want)
	}
}
