package audience

import (
	"sync"

	"github.com/canfield-race/canfield/hub/internal/people/presence"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Page renders a room for a browser. Pages that are equal render the same.
type Page interface {
	Render(visibility.View) string
}

// picture makes the messages that show one snapshot, once for all who get the same.
type picture struct {
	room     *visibility.Snapshot
	games    []*visibility.Game
	names    *names
	messages map[perspective]func() []byte
}

type perspective struct {
	access visibility.Access
	page   Page
}

// roomMessage gives a function that makes the message, in any goroutine.
func (p *picture) roomMessage(from perspective, member *presence.Member) func() []byte {
	if p.messages[from] == nil {
		p.messages[from] = sync.OnceValue(func() []byte {
			view := visibility.View{Snapshot: p.room, Access: from.access, Names: p.names.of(p.room.Named()), Watching: member.Count()}
			message := view.Message()
			if from.page != nil {
				message.HTML = from.page.Render(view)
			}
			return protocol.Encode(message)
		})
	}
	return p.messages[from]
}
