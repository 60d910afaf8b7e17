package protocol

import (
	"strconv"
	"strings"
)

// parseUsualMove reads a move that is spelled as the protocol's example is,
// which spares nearly every message encoding/json. It reports false for any
// other text, valid or not.
func parseUsualMove(data []byte) (q Request, ok bool) {
	const longest = 64
	if len(data) > longest {
		return q, false
	}
	rest, isMove := strings.CutPrefix(string(data), `{"type":"move","n":`)
	digits, rest, hasMove := strings.Cut(rest, `,"move":"`)
	rest, ends := strings.CutSuffix(rest, `"}`)
	move, card, _ := strings.Cut(rest, `","card":"`)
	n, err := strconv.Atoi(digits)
	if !isMove || !hasMove || !ends || err != nil || digits[0] < '1' || move == "" || !isNotation(move) || !isNotation(card) {
		return q, false
	}
	return Request{Type: Move, N: &n, Move: move, Card: card}, true
}

func isNotation(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'A' || r > 'Z') && (r < 'a' || r > 'z')
	})
}
