package views

// kind is all that the pages do differently for a kind of room.
type kind struct {
	// alone is what a game without rivals is called in a list of one's games.
	alone string
	// solo rooms have nobody to invite or to talk to.
	solo bool
	// casual games have hints, and can be begun again.
	casual bool
	// daily rooms are one's single attempt at a deal that everyone plays.
	daily bool
}

var kinds = map[string]kind{
	"race":     {alone: "Practice"},
	"practice": {alone: "Practice", solo: true, casual: true},
	"daily":    {alone: "Daily challenge", solo: true, daily: true},
}

func (r Room) solo() bool   { return kinds[r.Kind].solo }
func (r Room) casual() bool { return kinds[r.Kind].casual }
func (r Room) daily() bool  { return kinds[r.Kind].daily }
