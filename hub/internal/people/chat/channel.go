package chat

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/canfield-race/canfield/hub/internal/people/account"
	"github.com/canfield-race/canfield/hub/internal/plumbing/background"
	"github.com/canfield-race/canfield/hub/internal/plumbing/broadcast"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/model"
)

// maxEarlierLines is how many lines' authors are still followed once their lines
// are no longer stored. A page shows no more than this.
const maxEarlierLines = 100

// channel is a node's copy of one chat, while someone there listens.
type channel struct {
	chat    *Chat
	key     string
	refresh *background.Task
	unwatch func()
	authors *account.Watch

	// mu is never held while the store is asked.
	mu sync.Mutex
	// sent has the lines that a page may be showing, and ends with the stored lines.
	sent, lines []shownLine
	listeners   map[*Listener]struct{}
}

type shownLine struct {
	line
	name    string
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
	ch.authors.SetPlayers()
}

func (ch *channel) Refresh(ctx context.Context) error {
	stored, err := store.GetOne[[]line](ctx, ch.chat.store, ch.key)
	if err != nil {
		return err
	}
	lines := *cmp.Or(stored, new([]line))
	var ids []string
	for _, l := range ch.sent { // only Refresh changes them
		ids = append(ids, l.Player)
	}
	for _, l := range lines {
		ids = append(ids, l.Player)
	}
	ch.authors.SetPlayers(ids...)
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
	for _, l := range lines {
		if name := nameOf(l.Player); name != "" {
			shown = append(shown, shownLine{l, name, protocol.Encode(protocol.Chat{ID: l.ID, Player: l.Player, Name: name, Bot: model.IsBot(l.Player), Text: l.Text, Aside: l.Aside, Key: l.Key})})
		}
	}
	ch.mu.Lock()
	defer ch.mu.Unlock()
	var earlier []shownLine
	told := map[string]bool{}
	for _, l := range ch.sent {
		name := nameOf(l.Player)
		if name != l.name && !told[l.Player] {
			told[l.Player] = true
			ch.tellOfAuthor(protocol.Author{Player: l.Player, Name: name})
		}
		l.name = name
		if name != "" && (len(lines) == 0 || l.ID < lines[0].ID) {
			earlier = append(earlier, l)
		}
	}
	ch.sent = slices.Concat(earlier[max(len(earlier)-maxEarlierLines, 0):], shown)
	ch.lines = ch.sent[len(ch.sent)-len(shown):]
	for l := range ch.listeners {
		l.catchUp(ch.lines)
	}
}

// tellOfAuthor reaches those who have been sent one of the author's lines.
func (ch *channel) tellOfAuthor(author protocol.Author) {
	message := protocol.Encode(author)
	own := slices.DeleteFunc(slices.Clone(ch.sent), func(l shownLine) bool { return l.Player != author.Player })
	for l := range ch.listeners {
		if slices.ContainsFunc(own, l.hasHeard) {
			l.session.SendNewest(broadcast.Key{Topic: "author " + author.Player}, message)
		}
	}
}
