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

	// StreakUntil is the last moment at which an attempt can start to keep the Streak.
	StreakUntil int64
	// FirstDay is the earliest that can be opened.
	FirstDay string
	// Clubs has the viewer's first parties, and OtherClubs the codes and names of the rest.
	Clubs      []Club
	OtherClubs []Party
	// Used is set if the viewer has just asked to play Variant again.
	Used bool
}

// DailyResult is how an attempt stands now.
type DailyResult struct {
	// Entry is nil if the attempt is not on the leaderboard. Count is the people on that.
	Entry *Entry
	Count int
	// These are as in Daily.
	Clubs                    []Club
	Today                    string
	Now, NextAt, StreakUntil int64
	Streak                   int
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
	// A Scripted entry has no Place.
	Scripted bool `json:"scripted,omitempty"`
	Bot      bool `json:"bot,omitempty"`
}

// LeaderboardPage is how many entries a daily lobby shows at a time.
const LeaderboardPage = 20
