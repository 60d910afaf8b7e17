package race

import (
	"slices"

	"github.com/canfield-race/canfield/hub/model"
)

// ghost is a race against a recorded run, on that run's terms.
var ghost = friends.override(func(p *policy) {
	p.Traits = model.Traits{}
	p.applies = func(s *Setup) bool {
		return slices.ContainsFunc(s.Entrants, func(e Entrant) bool { return e.Kind == model.Ghost })
	}
	p.fixed, p.queues = true, false
})
