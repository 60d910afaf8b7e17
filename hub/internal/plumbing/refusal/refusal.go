// Package refusal is the error that a caller is shown. Any other error is the
// service's own: it is logged, and the caller sees only "unavailable".
package refusal

import (
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// Code is the protocol's name for a kind of refusal.
type Code string

// The codes of docs/protocol.md.
const (
	BadRequest   Code = "bad_request"
	Unauthorized Code = "unauthorized"
	Forbidden    Code = "forbidden"
	NotFound     Code = "not_found"
	NotPublic    Code = "not_public"
	TooLarge     Code = "too_large"
	RateLimited  Code = "rate_limited"
	Unavailable  Code = "unavailable"
	BadMessage   Code = "bad_message"
	IllegalMove  Code = "illegal_move"
	OutOfOrder   Code = "out_of_order"
	NotRacing    Code = "not_racing"
	NotSeated    Code = "not_seated"
	RoomFull     Code = "room_full"
	MoveLimit    Code = "move_limit"
)

// Error says that nothing was changed, and why.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Sentence is the message as a page shows it.
func (e *Error) Sentence() string {
	first, size := utf8.DecodeRuneInString(e.Message)
	return string(unicode.ToUpper(first)) + e.Message[size:] + "."
}

// New makes a refusal whose message names the cause in a user's words.
func New(code Code, format string, args ...any) error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// Of gives what a caller is told of err, and whether err was a refusal.
func Of(err error) (*Error, bool) {
	if refused, ok := errors.AsType[*Error](err); ok {
		return refused, true
	}
	return &Error{Unavailable, "the server's storage did not answer: try again in a moment"}, false
}

// Is reports whether err is a refusal with this code.
func Is(err error, code Code) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Code == code
}
