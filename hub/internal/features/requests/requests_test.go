package requests_test

import (
	"strings"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/features/requests"
	"github.com/canfield-race/canfield/hub/internal/racing/protocol"
	"github.com/canfield-race/canfield/hub/internal/tests/partstest"
	"github.com/canfield-race/canfield/hub/internal/tests/racetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestRequestsReachTheRoom(t *testing.T) {
	p := partstest.New(t)
	p.Create("ROOM", model.Race, racetest.Seats(3))
	rs := requests.New(requests.Config{Rooms: p.Rooms, Lease: p.Lease})
	p.Play("ROOM", "cy join")
	for _, step := range [][3]string{
		{"cy", protocol.Ready, "waiting ada cy!"},
		{"cy", protocol.Unready, "waiting ada cy"},
		{"bo", protocol.Join, "waiting ada cy bo"},
		{"ada", protocol.Remove, "waiting ada bo"},
		{"bo", protocol.Leave, "waiting ada"},
		{"ada", protocol.Start, "racing ada!"},
		{"ada", protocol.Stop, "finished ada!"},
		{"ada", protocol.Skip, "finished ada!"},
	} {
		testkit.Must(t, rs.InRoom(t.Context(), "ROOM", "", step[0], protocol.Request{Type: step[1], Seat: new(1)}))
		room := p.Room("ROOM")
		got := []string{string(room.Phase)}
		for _, seat := range room.Seats {
			got = append(got, seat.Player+map[bool]string{true: "!"}[seat.Ready])
		}
		testkit.Want(t, step[1], strings.Join(got, " "), step[2])
	}
	testkit.WantError(t, rs.InRoom(t.Context(), "ROOM", "", "ada", protocol.Request{Type: "dance"}), `no message of type "dance"`)
	testkit.WantError(t, rs.InParty(t.Context(), "PARTY", "ada", protocol.Request{Type: protocol.Move}), "play and chat on its room's socket")
}
