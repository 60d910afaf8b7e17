package main

import (
	"cmp"
	"context"
	"flag"
	"strings"

	"github.com/canfield-race/canfield/hub"
)

// moderateUsage is both the help and the grammar: each indented line
// is an action, its arguments in capitals, two spaces and what it does.
const moderateUsage = `[--data DIR | --redis URL] ACTION

  find TEXT                         list the players whose names hold a text
  show-room ROOM                    list a room's players, given its code or link
  show-party PARTY                  list a party's name and members, given its code or link
  show-daily VARIANT DATE           list the top of a leaderboard
  reset-name PLAYER                 replace a name with a generated one
  link PLAYER                       print a code for someone who has lost every device
  ban PLAYER                        let a player only watch
  unban PLAYER                      lift that
  close ROOM                        end a room at once
  reset-party-name PARTY            take away the name that its host gave a party
  close-party PARTY                 end a party and its round, for good
  remove-entry VARIANT DATE PLAYER  take a result off a leaderboard

PLAYER is the id that begins each line of the lists.`

func defineModerate(flags *flag.FlagSet) action {
	var config hub.Config
	chooseStore := defineStoreFlags(flags, &config)
	return func(ctx context.Context, args []string, std streams) error {
		if err := cmp.Or(checkAction(args), chooseStore(std)); err != nil {
			return err
		}
		return hub.Moderate(ctx, config, std.out, args...)
	}
}

func checkAction(args []string) error {
	if len(args) == 0 {
		return usagef("give an action")
	}
	for _, line := range strings.Split(moderateUsage, "\n  ")[1:] {
		form, _, _ := strings.Cut(line, "  ")
		if words := strings.Fields(form); words[0] == args[0] && len(words) != len(args) {
			return usagef("write it as: %s", form)
		} else if words[0] == args[0] {
			return nil
		}
	}
	return usagef("unknown action %q", args[0])
}
