package node_test

import (
	"fmt"
	"testing"

	"go.uber.org/goleak"

	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/model"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// each prints one thing of every seat.
func each(room protocol.Room, pick func(model.Seat) any) string {
	var picked []any
	for _, seat := range room.Seats {
		picked = append(picked, pick(seat))
	}
	return fmt.Sprint(picked)
}

func names(s model.Seat) any    { return s.Name }
func places(s model.Seat) any   { return s.Place }
func statuses(s model.Seat) any { return fmt.Sprint(s.Status, "/", s.Reason) }
func presence(s model.Seat) any { return s.Connected }

// shows is a test for Until.
func shows(pick func(model.Seat) any, text string) func(protocol.Room) bool {
	return func(room protocol.Room) bool { return each(room, pick) == text }
}
