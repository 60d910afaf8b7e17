package audience

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/canfield-race/canfield/hub/internal/features/ratings"
	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// unread stands for a name that the store has yet to give.
const unread = "…"

// person is what a room shows of a player.
type person struct {
	name string
	card *ratings.Card
}

// people is players by id.
type people map[string]person

func (p people) name(player string) string { return p[player].name }

func (p people) rating(room *race.Summary, player string) *protocol.Rating {
	return ratings.Cards{player: p[player].card}.In(room, player)
}

// names has the names and ratings that a room shows. It is safe for concurrent use.
type names struct {
	runner   *background.Runner
	accounts *account.Accounts
	ratings  *ratings.Ratings
	task     *background.Task // which calls refresh
	watch    *account.Watch

	// reading is held while the store is asked, so that an older answer never
	// replaces a newer. It guards closed.
	reading sync.Mutex
	closed  bool

	mu    sync.Mutex
	known people // replaced, never changed
}

func newNames(c Config, task *background.Task) *names {
	return &names{runner: c.Runner, accounts: c.Accounts, ratings: c.Ratings, task: task, watch: c.Accounts.Watch(task.Wake)}
}

func (n *names) load() people {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.known
}

func (n *names) save(known people) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.known = known
}

// of reads the players who are new to it. If that fails, refresh puts it right.
func (n *names) of(players []string) people {
	if known := n.load(); len(missing(known, players)) == 0 {
		return known
	}
	return n.add(players)
}

func missing(known people, players []string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(id string) bool { return known[id].name != "" })
}

func (n *names) read(ctx context.Context, players []string) (account.Players, people, error) {
	found, err := n.accounts.Find(ctx, players...)
	if err != nil {
		return nil, nil, err
	}
	cards, err := n.ratings.Find(ctx, players...)
	read := make(people, len(players))
	for _, id := range players {
		read[id] = person{found.Name(id), cards[id]}
	}
	return found, read, err
}

func (n *names) add(players []string) people {
	n.reading.Lock()
	defer n.reading.Unlock()
	known := n.load()
	if players = missing(known, players); len(players) == 0 || n.closed {
		return known
	}
	ctx, cancel := n.runner.Bound(context.Background())
	defer cancel()
	n.watch.SetPlayers(slices.AppendSeq(slices.Clone(players), maps.Keys(known))...)
	_, read, err := n.read(ctx, players)
	if err != nil {
		n.task.WakeIn(background.RetryAfter)
	}
	more := people{}
	maps.Copy(more, known)
	for _, id := range players {
		if more[id] = read[id]; err != nil {
			more[id] = person{name: unread}
		}
	}
	n.save(more)
	return more
}

// refresh reads again those known players whom concerned keeps, forgets the
// others, and reports whether what is shown of one has changed.
func (n *names) refresh(ctx context.Context, concerned func(known []string) []string) (found account.Players, changed bool, err error) {
	n.reading.Lock()
	defer n.reading.Unlock()
	before := n.load()
	players := concerned(slices.Collect(maps.Keys(before)))
	found, known, err := n.read(ctx, players)
	if err != nil {
		return nil, false, err
	}
	n.watch.SetPlayers(players...)
	n.save(known)
	return found, slices.ContainsFunc(players, func(id string) bool { return !reflect.DeepEqual(known[id], before[id]) }), nil
}

func (n *names) close() {
	n.reading.Lock()
	defer n.reading.Unlock()
	n.closed = true
	n.watch.SetPlayers()
}
