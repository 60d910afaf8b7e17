package racetest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
)

// Step is a request to a room: "close", or a player and one of join, ready, unready,
// leave, withdraw, start, stop, skip, bot, arrive, depart, sit and rise (those two
// for a round's chair), pause, hide (a pause for
// being away), resume, call, hint, queue, widen, oust (a seat that gives way), remove SEAT or
// PLAYER, restore PLAYER, host PLAYER, give PLAYER CARDS/HINTS, set OPTION JSON, rematch CODE and
// play MOVE.
func Step(step string, now int64) func(*race.Room) (*race.Event, error) {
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
			return r.Launch(player, now)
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
			return r.AddBot(player, Bot(), r.DealOf())
		case "arrive", "depart":
			return race.Presence(r.SeatOf(player), "node", verb == "arrive"), nil
		case "sit", "rise":
			return race.Presence(r.Followed()[len(r.Seats)], "node", verb == "sit"), nil
		case "rematch":
			return r.AskRematch(player, argument)
		case "remove":
			if seat, err := strconv.Atoi(argument); err == nil {
				return r.Remove(player, &seat, "")
			}
			return r.Remove(player, nil, argument)
		case "restore":
			return r.Restore(player, argument)
		case "host":
			return r.HandOver(player, argument)
		case "call":
			return r.CallTime(player, now)
		case "hint":
			return r.Hint(player)
		case "queue":
			return r.Queue(player)
		case "widen":
			return r.Widen(player)
		case "oust":
			return r.GiveWay(player)
		case "give":
			var help race.HeadStart
			if _, err := fmt.Sscanf(argument, "%d/%d", &help.Cards, &help.Hints); err != nil {
				return nil, err
			}
			return r.GiveHeadStart(player, words[2], help)
		case "set":
			return configure(r, player, words[2], argument)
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

// configure keeps the seed, whatever the options.
func configure(r *race.Room, host, option, value string) (*race.Event, error) {
	var changes race.Request
	if err := json.Unmarshal(fmt.Appendf(nil, "{%q:%s}", option, value), &changes); err != nil {
		return nil, err
	}
	options, err := changes.Change(r.Options)
	if err = cmp.Or(err, r.MayConfigure(host, options)); err != nil {
		return nil, err
	}
	return r.Configure(r.Options, race.Terms{Options: options, Deal: r.Deal})
}
