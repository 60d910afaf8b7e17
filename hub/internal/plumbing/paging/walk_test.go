package paging

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/canfield-race/canfield/hub/internal/plumbing/store"
)

func TestWalkGivesEachLastingMemberOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(kind string, count int) (members []store.Member) {
		for i := range count {
			members = append(members, store.Member{Name: fmt.Sprint(kind, i), Score: random.Int64N(20)})
		}
		return members
	}
	lasting := some("lasting", 300)
	var walk Walk
	var got []store.Member
	for {
		walk.Set = Of(slices.Concat(lasting, some("passing", random.IntN(200))))
		members, err := walk.Next(t.Context(), 10)
		if err != nil {
			t.Fatal(err)
		} else if len(members) == 0 {
			break
		}
		got = append(got, slices.DeleteFunc(members, func(m store.Member) bool { return m.Name[0] == 'p' })...)
	}
	if slices.SortFunc(lasting, compare); !slices.Equal(got, lasting) {
		t.Errorf("got %d members of %d, or in another order", len(got), len(lasting))
	}
}
