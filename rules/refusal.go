package rules

import (
	"errors"
	"os"
	"strconv"
	"strings"
)

// refusal says why a move is not legal. Its $names are filled in only when someone
// will read it, so checking a move allocates nothing.
type refusal string

const allowed refusal = ""

// explain words a refusal. It names face-up cards only.
func (p *Position) explain(m Move, why refusal) error {
	if strings.Contains(string(why), "$card") && p.lead(m) == unseen {
		why = "that card has not been seen"
	}
	return errors.New(os.Expand(string(why), func(name string) string { return p.detail(m, name) }))
}

func (p *Position) detail(m Move, name string) string {
	switch name {
	case "game":
		return p.spec.title
	case "columns":
		return strconv.Itoa(p.spec.columns)
	case "source":
		return [...]string{"column 1", "column 2", "column 3", "column 4", "column 5", "the waste", "the reserve"}[m.from()-firstColumn]
	case "whole":
		return (m &^ topCardFlag).String()
	case "previous":
		return p.lead(m).previous().face()
	case "holder":
		_, colour, _ := p.lead(m).GoesOn()
		return colour + " " + rankFace(rankAbove(p.lead(m).rank()))
	}
	return p.lead(m).face()
}
