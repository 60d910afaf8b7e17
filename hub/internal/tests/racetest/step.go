package racetest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/hub/model"
)

// Step is a request to a room: "close", or a player and one of join, ready, unready,
// leave, withdraw, start, stop, skip, bot, arrive, depart, sit and rise (those two
// for a round's owner), pause, hide (a pause for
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
			return r.As(player).Join("")
		case "ready", "unready":
			return r.As(player).SetReady(verb == "ready")
		case "leave":
			return r.As(player).Leave()
		case "withdraw":
			return r.As(player).Withdraw()
		case "start":
			return r.As(player).Launch(now)
		case "stop":
			return r.As(player).Stop()
		case "pause":
			return r.As(player).Pause(model.Chose, nil)
		case "hide":
			return r.As(player).Pause(model.Away, nil)
		case "resume":
			return r.As(player).Resume()
		case "skip":
			return r.As(player).Skip()
		case "bot":
			return r.As(player).AddBot(Bot(), r.Setup)
		case "arrive", "depart":
			return race.Presence(r.SeatOf(player), "node", verb == "arrive"), nil
		case "sit", "rise":
			return race.Presence(r.Followed()[len(r.Seats)], "node", verb == "sit"), nil
		case "rematch":
			return r.As(player).AskRematch(argument)
		case "remove":
			if seat, err := strconv.Atoi(argument); err == nil {
				return r.As(player).Remove(&seat, "")
			}
			return r.As(player).Remove(nil, argument)
		case "restore":
			return r.As(player).Restore(argument)
		case "host":
			return r.As(player).HandOver(argument)
		case "call":
			return r.As(player).CallTime(now)
		case "hint":
			return r.As(player).Hint()
		case "queue":
			return r.As(player).Queue()
		case "widen":
			return r.As(player).Widen()
		case "oust":
			return r.As(player).GiveWay()
		case "give":
			var help model.HeadStart
			if _, err := fmt.Sscanf(argument, "%d/%d", &help.Cards, &help.Hints); err != nil {
				return nil, err
			}
			return r.As(player).GiveHeadStart(words[2], help)
		case "set":
			return configure(r, player, words[2], argument)
		case "play":
			n := 1
			if seat := r.SeatOf(player); seat != nil {
				n += seat.N()
			}
			return r.As(player).Move(n, argument, "")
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
	if err = cmp.Or(err, r.As(host).MayConfigure(options)); err != nil {
		return nil, err
	}
	return r.Configure(r.Options, race.Terms{Options: options, Deal: r.Deal})
}
