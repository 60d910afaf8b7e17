package rules

import (
	"errors"
	"fmt"
	"slices"
)

// MaxMoves is the most moves in one game, undos included.
const MaxMoves = 20_000

// ErrMoveLimit refuses a move after MaxMoves.
var ErrMoveLimit = fmt.Errorf("a game stops at %d moves", MaxMoves)

// checkpointEvery bounds what an undo replays, at a few bytes a move.
const checkpointEvery = 64

// Game is one player's play of one deal, with undo. It is not safe for
// concurrent use.
type Game struct {
	position    Position
	undo        bool
	moves       int
	best        int
	line        []Move     // the moves that are not undone
	checkpoints []Position // the position after every checkpointEvery of line, the start first

	// The smallest that these piles have been tells which cards have shown.
	leastStock, leastReserve uint8
}

// NewGame begins a game at start. If undo is false, Undo is never legal.
func NewGame(start Position, undo bool) *Game {
	g := &Game{position: start, undo: undo, best: start.Home(), checkpoints: []Position{start}, leastStock: maxStock, leastReserve: reserveSize}
	g.look()
	return g
}

// Position is where the cards lie now.
func (g *Game) Position() Position { return g.position }

// Moves counts the moves made, undos included.
func (g *Game) Moves() int { return g.moves }

// Best is the most cards that have been home at once.
func (g *Game) Best() int { return g.best }

// Won reports whether every card is home.
func (g *Game) Won() bool { return g.position.Won() }

// Check gives the error that Play would, and changes nothing.
func (g *Game) Check(m Move) error {
	switch {
	case g.Won():
		return g.position.explain(m, g.position.check(m))
	case g.moves >= MaxMoves:
		return ErrMoveLimit
	case m == Undo && !g.undo:
		return errors.New("undo is turned off in this game")
	case m == Undo && len(g.line) > 0:
		return nil
	}
	if why := g.position.check(m); why != allowed {
		return g.position.explain(m, why)
	}
	return nil
}

// Play makes a move and lists what then happened by itself. An illegal move
// changes nothing, and the error says why in a player's words.
func (g *Game) Play(m Move) (auto []Move, err error) {
	if err := g.Check(m); err != nil {
		return nil, err
	}
	g.moves++
	if m == Undo {
		g.takeBack()
		return nil, nil
	}
	g.position.apply(m)
	g.position.settle(&auto)
	g.best = max(g.best, g.position.Home())
	g.look()
	if g.undo {
		g.line = append(g.line, m)
		if len(g.line)%checkpointEvery == 0 {
			g.checkpoints = append(g.checkpoints, g.position)
		}
	}
	return auto, nil
}

func (g *Game) takeBack() {
	// Clipped, so that the next move does not write over what a copy of the game holds.
	g.line = slices.Clip(g.line[:len(g.line)-1])
	if kept := len(g.line)/checkpointEvery + 1; kept < len(g.checkpoints) {
		g.checkpoints = slices.Clip(g.checkpoints[:kept])
	}
	g.position = g.after(len(g.line))
}

// after is the position after the first n moves of the line.
func (g *Game) after(n int) Position {
	p := g.checkpoints[n/checkpointEvery]
	for _, m := range g.line[n-n%checkpointEvery : n] {
		p.apply(m)
		p.settle(nil)
	}
	return p
}

// Legal lists the moves that Play accepts, sorted by their notation.
func (g *Game) Legal() []Move {
	moves := make([]Move, 0, 8)
	if g.moves >= MaxMoves {
		return moves
	}
	moves = g.position.Legal(moves)
	if len(g.line) > 0 && !g.Won() {
		at, _ := slices.BinarySearchFunc(moves, Undo, Move.Compare)
		moves = slices.Insert(moves, at, Undo)
	}
	return moves
}

// NotUndone has the indexes of those moves of a legal game that stand at its end.
func NotUndone(moves []Move) (indexes []int) {
	for i, m := range moves {
		if m == Undo {
			indexes = indexes[:len(indexes)-1]
		} else {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
