package views

import "github.com/canfield-race/canfield/rules"

// Daily is one day's lobby. Days are UTC dates as YYYY-MM-DD.
type Daily struct {
	Day, Today string
	// Now and NextAt, the coming midnight, are Unix milliseconds.
	Now, NextAt int64
	Challenges  []Challenge
	// Variant is the challenge whose leaderboard is shown.
	Variant rules.Variant
	Entries []Entry
	// Skip is the number of entries before these, and More whether some follow.
	Skip int
	More bool

	Playing      []Room
	PlayingCount int

	// Days has each day that the viewer played, and whether they won one.
	Days   map[string]bool
	Streak int
	// Current has the viewer's games in progress.
	Current []Room
}

// Challenge is one variant's deal on a day.
type Challenge struct {
	Variant    rules.Variant
	Commitment string
	Difficulty string
	Seed       string // only once the day is closed
	Count      int
	// Attempt and Entry are the viewer's own, or nil.
	Attempt *Room
	Entry   *Entry
}

// Entry is a row of a leaderboard. Its JSON is the protocol's.
type Entry struct {
	Place  int    `json:"place"`
	Player string `json:"player"`
	Name   string `json:"name"`
	Best   int    `json:"best"`
	Won    bool   `json:"won"`
	Milli  int64  `json:"ms"`
	Moves  int    `json:"moves"`
	Score  int    `json:"score"`
	// Room is the attempt's code, for a viewer who may see it.
	Room string `json:"room,omitempty"`
}

// LeaderboardPage is how many entries a daily lobby shows at a time.
const LeaderboardPage = 20
