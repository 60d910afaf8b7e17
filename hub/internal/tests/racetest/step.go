package racetest

import (
	"errors"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// Step is a request to a room: "close", or a player and one of join, ready, unready,
// leave, withdraw, start, stop, skip, bot, arrive, depart, pause, hide (a pause for
// being away), resume, remove SEAT, rematch CODE and play MOVE.
func Step(step string) func(*race.Room) (*race.Event, error) {
	words := strings.Fields(step)
	if words[0] == "close" {
		return (*race.Room).Close
	}
	player, verb, argument := words[0], words[1], words[len(words)-1]
	return func(r *race.Room) (*race.Event, error) {
		switch verb {
		case "join":
			return r.Join(player, "")
		case "ready", "unready":
			return r.SetReady(player, verb == "ready")
		case "leave":
			return r.Leave(player)
		case "withdraw":
			return r.Withdraw(player)
		case "start":
			return r.Launch(player)
		case "stop":
			return r.Stop(player)
		case "pause":
			return r.Pause(player, race.Chose)
		case "hide":
			return r.Pause(player, race.Away)
		case "resume":
			return r.Resume(player)
		case "skip":
			return r.Skip(player)
		case "bot":
			return r.AddBot(player, Bot())
		case "arrive", "depart":
			return race.Presence(r.SeatOf(player), "node", verb == "arrive"), nil
		case "rematch":
			return r.AskRematch(player, argument)
		case "remove":
			seat, _ := strconv.Atoi(argument) // a script's own number
			return r.Remove(player, seat)
		case "play":
			n := 1
			if seat := r.SeatOf(player); seat != nil {
				n += seat.N()
			}
			return r.Move(player, n, argument, "")
		}
		return nil, errors.New("no such step")
	}
}
