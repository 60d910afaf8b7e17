package storetest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// WhileSlotsMigrate makes every kind of call on a Cluster at each stage of a slot's handover.
func WhileSlotsMigrate(t *testing.T, s store.Store, cluster testkit.Cluster) {
	for name, advance := range map[string]func(testkit.Handover){
		"before the keys move": func(testkit.Handover) {},
		"after the keys move":  testkit.Handover.MoveKeys,
		"after the slot moves": func(h testkit.Handover) { h.Finish() },
	} {
		t.Run(name, func(t *testing.T) {
			ctx, a, b := t.Context(), []byte("a"), []byte("b")
			wantErr(t, "write", errors.Join(
				s.PutLog(ctx, name, [][]byte{a, a}), s.Swap(ctx, name, nil, a), s.Add(ctx, name, store.Member{Name: "a"}),
			), nil)
			handover := cluster.HandOverAll("{" + name + "}")[0]
			advance(handover)
			for range 2 { // the second time on keys that the first has deleted
				checkEachCall(t, s, name, a, b)
				wantErr(t, "write again", errors.Join(
					s.Append(ctx, name, store.Head{}, a), s.Append(ctx, name, store.Head{}.After(a), a),
					s.Swap(ctx, name, nil, a), s.Add(ctx, name, store.Member{Name: "a"}),
				), nil)
			}
			handover.Finish()
			checkEachCall(t, s, name, a, b)
		})
	}
}

// checkEachCall takes a log of a and a, a value of a and a set of a, and deletes them.
func checkEachCall(t *testing.T, s store.Store, name string, a, b []byte) {
	ctx := t.Context()
	wantLog := func(what string, failed error, want string) {
		t.Helper()
		entries, err := s.Read(ctx, name, store.Head{})
		var got []byte
		for _, entry := range entries {
			got = append(got, entry.Data...)
		}
		wantEqual(t, fmt.Sprintf("the log after %s (%v)", what, failed), string(got), err, want)
		wantErr(t, what, failed, nil)
	}
	wantLog("packing", s.PackLog(ctx, name), "aa")
	for range 2 {
		wantLog("an append", s.Append(ctx, name, store.Head{}.After(a).After(a), b), "aab")
	}
	wantLog("putting", s.PutLog(ctx, name, [][]byte{b, a}), "ba")
	wantLog("deleting", s.PutLog(ctx, name, nil), "")

	wantErr(t, "swap", s.Swap(ctx, name, a, b), nil)
	values, err := s.Get(ctx, name, "none", name)
	wantEqual(t, "values", values, err, [][]byte{b, nil, b})
	wantErr(t, "swap for none", errors.Join(s.Swap(ctx, name, b, nil), s.Delete(ctx, name)), nil)

	wantErr(t, "add", s.Add(ctx, name, store.Member{Name: "b"}), nil)
	members, err := s.Range(ctx, name, 0, 9)
	wantEqual(t, "members", members, err, []store.Member{{Name: "a"}, {Name: "b"}})
	wantErr(t, "remove", s.Remove(ctx, name, "a", "b"), nil)
}
