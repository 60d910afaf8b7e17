package live

import (
	"context"
	"slices"
	"time"

	"github.com/canfield-race/canfield/hub/internal/plumbing/plaintext"
	"github.com/canfield-race/canfield/hub/internal/plumbing/refusal"
	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
)

// Chat is kept beside a room's log and not in it: it never holds up a move,
// and it can be forgotten while the race is kept.
const (
	// chatSet has each room with chat, scored by when that goes.
	chatSet  = "chats"
	chatStay = 24 * time.Hour

	maxChatLines  = 50
	maxChatLength = 200
)

func chatKey(code string) string { return "chat/" + code }

// chatLine is a line as stored. Its ID is its time, made to rise strictly.
type chatLine struct {
	ID     int64  `json:"id"`
	Player string `json:"player"`
	Text   string `json:"text"`
	Aside  bool   `json:"aside,omitempty"`

	message []byte // once encoded
}

// Say adds a line to the room's chat.
func (s *Session) Say(ctx context.Context, typed string) error {
	if s.Player == "" {
		return ErrAnonymous
	}
	text, err := plaintext.Clean("a chat message", typed, maxChatLength)
	if err != nil {
		return err
	}
	r, line := s.room, chatLine{Player: s.Player, Text: text}
	err = r.rooms.Look(ctx, r.code, func(room visibility.Scene) error {
		line.ID, line.Aside = room.Now, visibility.Aside(room.Room, s.Viewer)
		switch hears, _ := visibility.Hears(room.Room, s.Viewer, room.Now); {
		case room.Removed(s.Player):
			return room.Admits(s.Player)
		case !hears:
			return refusal.New(refusal.Forbidden, "the chat opens once you have played this daily deal yourself")
		}
		return nil
	})
	if err != nil {
		return err
	}
	return r.storeChat(ctx, line)
}

// storeChat does not take the room's turn. Every node, this one too, shows the
// line when the note comes.
func (r *room) storeChat(ctx context.Context, line chatLine) error {
	if err := r.rooms.Store.Add(ctx, chatSet, store.Member{Name: r.code, Score: line.ID + chatStay.Milliseconds()}); err != nil {
		return err
	}
	_, err := store.UpdateJSON(ctx, r.rooms.Store, chatKey(r.code), func(lines *[]chatLine) (*[]chatLine, error) {
		if lines == nil || len(*lines) == 0 {
			return &[]chatLine{line}, nil
		}
		line.ID = max(line.ID, (*lines)[len(*lines)-1].ID+1)
		return new(append((*lines)[max(len(*lines)+1-maxChatLines, 0):], line)), nil
	})
	if err != nil {
		return err
	}
	return r.tellOtherNodes(ctx)
}

// showChat takes the chat as it is stored, with the names of all who are shown.
func (r *room) showChat(ctx context.Context, stored *[]chatLine) error {
	before := r.chat
	if r.chat = nil; stored != nil {
		r.chat = *stored
	}
	if err := r.refreshPlayers(ctx); err != nil {
		r.chat = before
		return err
	}
	r.chat = slices.DeleteFunc(r.chat, func(line chatLine) bool {
		author := r.players[line.Player]
		return author == nil || author.Banned
	})
	for i, line := range r.chat {
		r.chat[i].message = protocol.Encode(protocol.Chat{
			ID: line.ID, Player: line.Player, Name: r.players[line.Player].Name, Text: line.Text, Aside: line.Aside,
		})
	}
	return nil
}

// passOnChat sends a session the lines that it may hear and has not yet.
func (r *room) passOnChat(s *Session) {
	if len(r.chat) == 0 {
		return
	}
	newest := r.chat[len(r.chat)-1].ID
	chat, asides := visibility.Hears(r.state, s.Viewer, r.now())
	if !chat || (s.heard == newest && (!asides || s.heardAside == newest)) {
		return
	}
	for _, line := range r.chat {
		if (!line.Aside && line.ID > s.heard) || (line.Aside && asides && line.ID > s.heardAside) {
			s.Conn.Send(line.message)
		}
	}
	if s.heard = newest; asides {
		s.heardAside = newest
	}
}

func (rs *Rooms) discardChat(ctx context.Context, code string) error {
	if err := rs.Store.Delete(ctx, chatKey(code)); err != nil {
		return err
	}
	return rs.Store.Remove(ctx, chatSet, code)
}
