package audience

import (
	"context"
	"sync"

	"github.com/a-h/templ"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/hub/model"
	"github.com/canfield-race/canfield/hub/words"
)

// Page renders a room for a browser. Pages that are equal render the same.
type Page interface {
	Render(*model.Room) templ.Component
}

// update makes the messages that show one snapshot, once for all who get the same.
type update struct {
	room     *visibility.Snapshot
	games    []*visibility.Game
	people   func() (visibility.Names, visibility.Ratings)
	messages map[recipient]func() []byte
}

// update also notes what outlasts a snapshot, which is too large to keep.
func (f *fanout) update(room *visibility.Snapshot) *update {
	named := room.Named()
	f.named, f.pace.seats = named, len(room.Seats)
	read := sync.OnceValues(func() (visibility.Names, visibility.Ratings) {
		all := f.profiles.Of(named)
		return visibility.TellApart(named, all.name), all.rating
	})
	return &update{room, room.Games(), read, map[recipient]func() []byte{}}
}

// recipient is all of a session that its room message depends on.
type recipient struct {
	access   visibility.Access
	page     Page
	language *words.Language
}

// roomFor gives a function that makes a session's room message, in any goroutine.
func (u *update) roomFor(s *Session) func() []byte {
	to := recipient{*s.access.Load(), s.page, s.language}
	if u.messages[to] == nil {
		u.messages[to] = sync.OnceValue(func() []byte { return u.encode(to, s.member.Count()) })
	}
	return u.messages[to]
}

func (u *update) encode(to recipient, watching int) []byte {
	ctx := words.With(context.Background(), to.language)
	names, ratings := u.people()
	message := protocol.Room{Room: *u.room.For(ctx, to.access, names, ratings)}
	message.Watching = watching
	if to.page != nil {
		u.room.AddCards(&message.Room, to.access)
		message.HTML, message.AwayLimit, message.Names = words.Render(ctx, to.page.Render(&message.Room)), message.AwayMilli, map[string]string{}
		for _, person := range message.Unseated {
			message.Names[person.Player] = person.Name
		}
	}
	return protocol.Encode(message)
}
