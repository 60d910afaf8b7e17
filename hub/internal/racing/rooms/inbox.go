package live

import (
	"sync"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// inboxSize is how many entries may wait for a room's turn. On overflow they
// are dropped, and the log is read instead.
const inboxSize = 64

// mail is what has come for a room since it last looked.
type mail struct {
	entries []store.Entry
	gap     bool // entries may have been missed
	note    bool // something beside the log has changed
}

// inbox takes notices and timer calls without blocking. A room has a goroutine
// only while its inbox has something.
type inbox struct {
	mu      sync.Mutex
	mail    mail
	echo    store.Head // this node's own append, whose notice is no news
	called  bool
	working bool
}

func (in *inbox) expectEcho(head store.Head) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.echo = head
}

// put adds a notice, or with nil only a call. It reports whether the caller
// must start the goroutine that takes the mail.
func (in *inbox) put(notice *store.Notice) (start bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case notice == nil:
	case notice.Note != "":
		in.mail.note = true
	case notice.Entry.Head.Len == 0:
		in.mail.gap, in.mail.note = true, true
	case notice.Entry.Head == in.echo:
		return false
	case len(in.mail.entries) == inboxSize:
		in.mail.entries, in.mail.gap = nil, true
	default:
		in.mail.entries = append(in.mail.entries, notice.Entry)
	}
	start = !in.working
	in.called, in.working = true, true
	return start
}

// take empties the inbox. Once it reports false, its goroutine must end.
func (in *inbox) take() (m mail, ok bool) {
	growStack(0)
	in.mu.Lock()
	defer in.mu.Unlock()
	m, ok = in.mail, in.called
	in.mail, in.called, in.working = mail{}, false, ok
	return m, ok
}

// growStack gives a new goroutine, in one step, the stack that tending a room
// needs. Growing by steps, deep in the work, adds 2% to a move that another
// node made.
//
//go:noinline
func growStack(i int) byte {
	var frame [10 << 10]byte
	return frame[i]
}
