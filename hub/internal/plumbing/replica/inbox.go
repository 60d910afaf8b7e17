package replica

import (
	"sync"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// inboxSize is how many entries may wait for a replica's lock. On overflow they
// are dropped, and the log is read instead.
const inboxSize = 64

// inbox takes a log's notices without blocking.
type inbox struct {
	mu      sync.Mutex
	entries []store.Entry
	gap     bool       // entries may have been missed
	echo    store.Head // this node's own append, whose notice tells it nothing
}

func (in *inbox) expectEcho(head store.Head) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.echo = head
}

// put reports whether there is now something to take.
func (in *inbox) put(notice store.Notice) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case notice.Note != "":
		return false
	case notice.Entry.Head.Len == 0:
		in.gap = true
	case notice.Entry.Head == in.echo:
		return false
	case len(in.entries) == inboxSize:
		in.entries, in.gap = nil, true
	default:
		in.entries = append(in.entries, notice.Entry)
	}
	return true
}

func (in *inbox) take() (entries []store.Entry, gap bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	entries, gap = in.entries, in.gap
	in.entries, in.gap = nil, false
	return entries, gap
}
