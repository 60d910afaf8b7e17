package model_test

import (
	"fmt"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
	"github.com/canfield-race/canfield/hub/model"
)

func TestHeadStartsGoToThoseWellBehindTheBest(t *testing.T) {
	room := model.Room{Options: model.Options{Goal: 26}}
	for player, rating := range map[string]*model.Rating{
		"best": {Rating: 1800, Games: 5}, "near": {Rating: 1720, Games: 5}, "behind": {Rating: 1400, Games: 3}, "far": {Rating: 300, Games: 9},
		"lucky": {Rating: 2400, Games: 1}, "new": {Rating: 1300, Games: 2}, "unrated": nil,
	} {
		room.Seats = append(room.Seats, model.Seat{Person: model.Person{Player: player, Kind: model.Human}, Rating: rating})
	}
	testkit.Want(t, "cards", fmt.Sprint(room.SuggestedHeadStarts()), "map[behind:5 far:13]")
}
