package shared

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/internal/racing/visibility"
	"github.com/canfield-race/canfield/rules"
)

// RoomMaker makes or finds a room for a player, and gives its code.
type RoomMaker func(c *Call, player string) (code string, err error)

func (room RoomMaker) run(c *Call) (string, error) {
	player, err := c.NewHost()
	if err != nil {
		return "", err
	}
	return room(c, player)
}

// AnswerWith is the API's route to a room.
func AnswerWith(status int, room RoomMaker) Handler {
	return func(c *Call) error {
		code, err := room.run(c)
		if err != nil {
			return err
		}
		r, err := ViewRoom(c, code)
		if err != nil {
			return err
		}
		if status == http.StatusCreated {
			c.W.Header().Set("Location", "/api/v1/rooms/"+code)
		}
		return c.JSON(status, RoomJSON(r))
	}
}

// ReadyOnArrival has a room's page say ready as soon as it is connected, so
// that no clock runs while the page loads.
const ReadyOnArrival = "#ready"

// GoTo is a form's route to a room's page.
func GoTo(room RoomMaker, fragment string) Handler {
	return func(c *Call) error {
		code, err := room.run(c)
		if err != nil {
			return err
		}
		return c.Redirect("/r/" + code + fragment)
	}
}

// From is a RoomMaker that goes by the room whose code is in the path.
func From(room func(c *Call, old *visibility.Snapshot, player string) (string, error)) RoomMaker {
	return func(c *Call, player string) (string, error) {
		old, err := FindRoom(c, c.PathValue("code"))
		if err != nil {
			return "", err
		}
		return room(c, old.Snapshot, player)
	}
}

// OfVariant is a RoomMaker that goes by the variant in the path.
func OfVariant(room func(context.Context, string, rules.Variant) (string, error)) RoomMaker {
	return func(c *Call, player string) (string, error) {
		variant, err := c.Variant()
		if err != nil {
			return "", err
		}
		return room(c.Context(), player, variant)
	}
}

// RoomRequest is a room's options in JSON, which has its bots among them.
type RoomRequest struct {
	race.Request
	Bots []string
}

// UnmarshalJSON reads both from one object.
func (r *RoomRequest) UnmarshalJSON(text []byte) error {
	bots := struct {
		Bots *[]string `json:"bots"`
	}{&r.Bots}
	return cmp.Or(json.Unmarshal(text, &r.Request), json.Unmarshal(text, &bots))
}
