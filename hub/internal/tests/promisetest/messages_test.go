package promisetest

import (
	"slices"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
)

func (s *scene) checkClient(ask, want []string) {
	s.understand(len(ask) == 2 && len(want) > 0)
	c := s.connect(ask[0])
	c.Seen = nil
	if c.Send("%s", ask[1]); want[0] != "error" { // Sync takes an error for a failure
		c.Sync()
	}
	s.expectMessage(c, want[0], want[1:])
}

func (s *scene) checkServer(ask, want []string) {
	s.understand(len(ask) == 1 && len(want) > 0)
	s.expectMessage(s.connect(ask[0]), want[0], want[1:])
}

func (s *scene) connect(situation string) *nodetest.Client {
	if situation == "failover" {
		s.startNode(nodetest.OnRedis(s))
	} else {
		s.startNode(nodetest.OnFile(s))
	}
	return s.situation(situation).Sync()
}

// expectMessage passes if any message of a type has all the facts. It waits
// only while none of that type has come, so a lost field fails at once.
func (s *scene) expectMessage(c *nodetest.Client, kind string, want []string) {
	seen := slices.DeleteFunc(slices.Clone(c.Seen), func(m nodetest.Message) bool { return m.Type != kind })
	if len(seen) == 0 {
		seen = append(seen, c.Await(kind))
	}
	if !slices.ContainsFunc(seen, func(m nodetest.Message) bool { return factsOf(m.Raw).broken(want) == nil }) {
		newest := seen[len(seen)-1].Raw
		s.expect(factsOf(newest), want, newest)
	}
}
