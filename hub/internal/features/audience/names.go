package audience

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// unread stands for a name that the store has yet to give.
const unread = "…"

// names has the names that a room shows. It is safe for concurrent use.
type names struct {
	runner   *background.Runner
	accounts *account.Accounts
	task     *background.Task // which calls refresh
	watch    *account.Watch

	// reading is held while the store is asked, so that an older answer never
	// replaces a newer. It guards closed.
	reading sync.Mutex
	closed  bool

	mu    sync.Mutex
	known map[string]string // replaced, never changed
}

func newNames(runner *background.Runner, accounts *account.Accounts, task *background.Task) *names {
	return &names{runner: runner, accounts: accounts, task: task, watch: accounts.Watch(task.Wake)}
}

func (n *names) load() map[string]string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.known
}

func (n *names) save(known map[string]string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.known = known
}

// of reads the players who are new to it. If that fails, refresh puts it right.
func (n *names) of(players []string) visibility.Names {
	known := n.load()
	if len(missing(known, players)) > 0 {
		known = n.add(players)
	}
	return func(player string) string { return known[player] }
}

func missing(known map[string]string, players []string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(id string) bool { return known[id] != "" })
}

func (n *names) add(players []string) map[string]string {
	n.reading.Lock()
	defer n.reading.Unlock()
	known := n.load()
	if players = missing(known, players); len(players) == 0 || n.closed {
		return known
	}
	ctx, cancel := n.runner.Bound(context.Background())
	defer cancel()
	n.watch.SetPlayers(slices.AppendSeq(slices.Clone(players), maps.Keys(known))...)
	found, err := n.accounts.Find(ctx, players...)
	if err != nil {
		n.task.WakeIn(background.RetryAfter)
	}
	more := map[string]string{}
	maps.Copy(more, known)
	for _, id := range players {
		if more[id] = found.Name(id); err != nil {
			more[id] = unread
		}
	}
	n.save(more)
	return more
}

// refresh reads again those known players whom concerned keeps, forgets the
// others, and reports whether a name has changed.
func (n *names) refresh(ctx context.Context, concerned func(known []string) []string) (found account.Players, renamed bool, err error) {
	n.reading.Lock()
	defer n.reading.Unlock()
	before := n.load()
	players := concerned(slices.Collect(maps.Keys(before)))
	if found, err = n.accounts.Find(ctx, players...); err != nil {
		return nil, false, err
	}
	n.watch.SetPlayers(players...)
	known := make(map[string]string, len(players))
	for _, id := range players {
		known[id] = found.Name(id)
		renamed = renamed || known[id] != before[id]
	}
	n.save(known)
	return found, renamed, nil
}

func (n *names) close() {
	n.reading.Lock()
	defer n.reading.Unlock()
	n.closed = true
	n.watch.SetPlayers()
}
