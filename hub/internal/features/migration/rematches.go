package migration

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

// groupRematches puts what a rematch had from earlier races where a party's round has it: in "round".
func groupRematches(ctx context.Context, m migrator) error {
	return m.rewriteFirstEntries(ctx, "room/", func(_ context.Context, _ string, entries [][]byte) ([]byte, error) {
		var event, setup map[string]json.RawMessage
		var old struct {
			Tally            map[string]int
			Invited, Removed []string
			Chat             string
		}
		err := cmp.Or(json.Unmarshal(entries[0], &event), json.Unmarshal(event["setup"], &setup), json.Unmarshal(event["setup"], &old))
		if err != nil {
			return nil, fmt.Errorf("%w: %w", store.ErrDamaged, err)
		}
		if setup["round"] != nil || len(old.Tally)+len(old.Invited)+len(old.Removed)+len(old.Chat) == 0 {
			return entries[0], nil
		}
		var members []map[string]any
		for _, player := range old.Invited {
			members = append(members, map[string]any{"player": player, "wins": old.Tally[player], "expected": true})
			delete(old.Tally, player)
		}
		for _, player := range slices.Sorted(maps.Keys(old.Tally)) {
			members = append(members, map[string]any{"player": player, "wins": old.Tally[player]})
		}
		for _, field := range []string{"tally", "invited", "removed", "chat"} {
			delete(setup, field)
		}
		// These are plain data, which always encodes.
		setup["round"], _ = json.Marshal(map[string]any{"members": members, "removed": old.Removed, "chat": old.Chat})
		event["setup"], _ = json.Marshal(setup)
		return json.Marshal(event)
	})
}
