package visibility

import (
	"slices"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/rules"
)

// A page is told of four draws in a row, or two other moves: what a quick player
// makes in a round trip of 600 ms.
const (
	reach    = 4
	drawCost = 1
	moveCost = 2
	// maxOutlooks bounds a message. Past it only draws are followed.
	maxOutlooks = 48
)

// lookahead works out a game's next moves. It reads the game only through
// rules.Game.Known, so it cannot give away a card that the player has not seen.
type lookahead struct {
	game *rules.Game
	undo bool
}

// branch is an outlook whose own moves are still to be worked out.
type branch struct {
	*protocol.Outlook
	position rules.Position
	board    *rules.Board
	reach    int
	// undos counts the moves that led here if all were undos, and is -1 otherwise.
	undos int
}

// from gives the outlook of each of a board's choices.
func (l lookahead) from(now *protocol.Board) map[rules.Move]*protocol.Outlook {
	if l.game.Moves()+reach >= rules.MaxMoves { // a Position knows nothing of that limit
		return nil
	}
	root := protocol.Outlook{Legal: now.Legal}
	position, _ := l.game.Known(0)
	branches := append(make([]branch, 0, 32), branch{&root, position, &now.Board, reach, 0})
	for i := 0; i < len(branches); i++ {
		b, moves := branches[i], []rules.Move{rules.Draw}
		if b.Legal != nil {
			moves = b.Legal
		}
		if b.reach == 0 {
			continue
		}
		b.Ahead = map[rules.Move]*protocol.Outlook{}
		for _, m := range moves {
			if m != rules.Draw && len(branches) > maxOutlooks {
				continue
			}
			if next, ok := l.follow(&b, m); ok {
				next.board = new(next.position.Board())
				next.Outlook = l.outlook(&b, &next)
				b.Ahead[m] = next.Outlook
				branches = append(branches, next)
			}
		}
	}
	return root.Ahead
}

// follow leaves out the undo of a move that is itself ahead: the page has that board.
func (l lookahead) follow(b *branch, m rules.Move) (next branch, ok bool) {
	next = branch{position: b.position, reach: b.reach - moveCost, undos: -1}
	if m == rules.Draw {
		next.reach = b.reach - drawCost
	}
	switch {
	case next.reach < 0, m == rules.Undo && b.undos < 0:
		return next, false
	case m == rules.Undo:
		next.undos = b.undos + 1
		next.position, ok = l.game.Known(next.undos)
		return next, ok
	}
	return next, next.position.Play(m) == nil
}

func (l lookahead) outlook(before, b *branch) *protocol.Outlook {
	o := &protocol.Outlook{Board: protocol.Changes(before.board, b.board)}
	if before.Legal == nil || showsUnseen(b.board) {
		return o
	}
	legal, mayUndo := b.position.Legal([]rules.Move{}), l.undo && !b.position.Won()
	if b.undos > 0 {
		_, mayUndo = l.game.Known(b.undos + 1)
	}
	if mayUndo {
		legal = append(legal, rules.Undo)
		slices.SortFunc(legal, rules.Move.Compare)
	}
	o.Legal, o.Homes = legal, homes(&b.position, legal)
	return o
}

func showsUnseen(b *rules.Board) bool {
	unseen := func(cards string) bool { return strings.Contains(cards, "?") }
	return unseen(b.WasteTop) || unseen(b.ReserveTop) || slices.ContainsFunc(b.Columns, unseen)
}
