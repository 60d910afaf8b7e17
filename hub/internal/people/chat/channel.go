package chat

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
)

// channel is a node's copy of one chat, while someone there listens.
type channel struct {
	chat    *Chat
	key     string
	refresh *background.Task
	unwatch func()
	authors *account.Watch

	// mu is never held while the store is asked.
	mu        sync.Mutex
	lines     []shownLine
	names     map[string]string // of those whose lines are shown
	listeners map[*Listener]struct{}
}

type shownLine struct {
	line
	message []byte
}

func (c *Chat) openChannel(name string, refresh *background.Task) *channel {
	return &channel{
		chat: c, key: key(name), refresh: refresh, authors: c.accounts.Watch(refresh.Wake), listeners: map[*Listener]struct{}{},
		unwatch: c.store.Watch(key(name), func(store.Notice) { refresh.Wake() }),
	}
}

func (ch *channel) Close(context.Context) {
	ch.unwatch()
	ch.authors.Follow()
}

func (ch *channel) Refresh(ctx context.Context) error {
	stored, err := store.GetJSON[[]line](ctx, ch.chat.store, ch.key)
	if err != nil {
		return err
	}
	var lines []line
	if stored[0] != nil {
		lines = *stored[0]
	}
	ids := slices.Collect(maps.Keys(ch.names)) // only Refresh changes them
	for _, l := range lines {
		ids = append(ids, l.Player)
	}
	ch.authors.Follow(ids...)
	authors, err := ch.chat.accounts.Find(ctx, ids...)
	if err == nil {
		ch.show(lines, authors)
	}
	return err
}

// show tells the listeners what is new, and what has become of earlier authors.
func (ch *channel) show(lines []line, authors account.Players) {
	nameOf := func(player string) string {
		if author := authors[player]; author != nil && !author.Banned {
			return author.Name
		}
		return ""
	}
	var shown []shownLine
	names := map[string]string{}
	for _, l := range lines {
		if name := nameOf(l.Player); name != "" {
			names[l.Player] = name
			shown = append(shown, shownLine{l, protocol.Encode(protocol.Chat{ID: l.ID, Player: l.Player, Name: name, Text: l.Text, Aside: l.Aside})})
		}
	}
	ch.mu.Lock()
	defer ch.mu.Unlock()
	for player, before := range ch.names {
		if name := nameOf(player); name != before {
			ch.tellOfAuthor(protocol.Author{Player: player, Name: name})
		}
	}
	ch.lines, ch.names = shown, names
	for l := range ch.listeners {
		l.catchUp(shown)
	}
}

// tellOfAuthor reaches those who have been sent one of the author's lines.
func (ch *channel) tellOfAuthor(author protocol.Author) {
	message := protocol.Encode(author)
	own := slices.DeleteFunc(slices.Clone(ch.lines), func(l shownLine) bool { return l.Player != author.Player })
	for l := range ch.listeners {
		if slices.ContainsFunc(own, l.hasHeard) {
			l.session.SendNewest(broadcast.Key{Topic: "author " + author.Player}, message)
		}
	}
}
