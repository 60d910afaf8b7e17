package audience

import (
	"sync"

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
	named    []string
	people   func() (visibility.Names, visibility.Ratings)
	messages map[perspective]*roomMessage
}

func newPicture(room *visibility.Snapshot, named []string, known *names) *picture {
	read := sync.OnceValues(func() (visibility.Names, visibility.Ratings) {
		all := known.of(named)
		return visibility.Names(all.name).ToldApart(named), all.rating
	})
	return &picture{room, room.Games(), named, read, map[perspective]*roomMessage{}}
}

type perspective struct {
	access visibility.Access
	page   Page
}

type roomMessage struct {
	once sync.Once
	text []byte
}

// roomFor gives a function that makes a session's room message, in any goroutine.
func (p *picture) roomFor(s *Session) func() []byte {
	from := perspective{*s.access.Load(), s.page}
	if p.messages[from] == nil {
		p.messages[from] = new(roomMessage)
	}
	message := p.messages[from]
	return func() []byte {
		message.once.Do(func() { message.text = p.render(from, s.member.Count()) })
		return message.text
	}
}

func (p *picture) render(from perspective, watching int) []byte {
	view := visibility.View{Snapshot: p.room, Access: from.access, Watching: watching}
	view.Names, view.Ratings = p.people()
	message := view.Message()
	if from.page != nil {
		message.HTML, message.AwayLimit = from.page.Render(view), p.room.AwayLimit.Milliseconds()
		message.Names = map[string]string{}
		for _, player := range p.named {
			if p.room.SeatOf(player) == nil {
				message.Names[player] = view.Names(player)
			}
		}
	}
	return protocol.Encode(message)
}
