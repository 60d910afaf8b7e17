package refusal

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

func TestWrappedRefusalIsShownWithoutItsWrapping(t *testing.T) {
	err := fmt.Errorf("joining: %w", New(RoomFull, "refusal.seatsTaken", "count", 8))
	shown, refused := Of(err)
	testkit.Want(t, "refused", refused, true)
	sent, failure := json.Marshal(shown.Answer(t.Context()))
	testkit.Must(t, failure)
	testkit.Want(t, "what is sent", string(sent), `{"code":"room_full","message":"all 8 seats are taken","text":"All 8 seats are taken."}`)
	testkit.Want(t, "is its own code, and another", [2]bool{Is(err, RoomFull), Is(err, NotFound)}, [2]bool{true, false})
}

func TestOtherErrorIsShownOnlyAsUnavailable(t *testing.T) {
	err := errors.New("a secret")
	shown, refused := Of(err)
	testkit.Want(t, "refused", refused || Is(err, Unavailable) || Is(nil, Unavailable), false)
	testkit.Want(t, "the code", shown.Code, Unavailable)
	testkit.Want(t, "the cause shows", strings.Contains(shown.Error(), "secret"), false)
}

func TestDetailIsOnlyForPrograms(t *testing.T) {
	shown, _ := Of(ForPrograms(BadMessage, "%q is missing", "n"))
	testkit.Want(t, "the answer", shown.Answer(t.Context()), Answer{BadMessage, `"n" is missing`, "That did not work. Reload the page, and try again."})
}
