package views

import "github.com/canfield-race/canfield/rules"

// Room is what one viewer may see of a room. Its JSON is the protocol's room;
// times are Unix milliseconds on the server's clock.
type Room struct {
	Code       string  `json:"code"`
	Kind       string  `json:"kind"`
	Phase      string  `json:"phase"`
	Host       int     `json:"host"`
	You        *int    `json:"you,omitempty"`
	Options    Options `json:"options"`
	Now        int64   `json:"now"`
	StartsAt   int64   `json:"startsAt,omitempty"`
	EndsAt     int64   `json:"endsAt,omitempty"`
	Commitment string  `json:"commitment"`
	Seed       string  `json:"seed,omitempty"` // only once it is public
	Verdict    string  `json:"verdict,omitempty"`
	Difficulty string  `json:"difficulty,omitempty"`
	Day        string  `json:"day,omitempty"`
	Quick      bool    `json:"quick,omitempty"`
	Seats      []Seat  `json:"seats"`
	Rematch    string  `json:"rematch,omitempty"`
	Watching   int     `json:"watching"`
	// Barred says why a spectator cannot take a seat.
	Barred string `json:"barred,omitempty"`

	// PausedAt is 0 unless a practice game is paused.
	PausedAt int64 `json:"pausedAt,omitempty"`

	CreatedAt int64 `json:"-"`
	// Awaited names those for whom a rematch keeps seats.
	Awaited      []string `json:"-"`
	AwaitedUntil int64    `json:"-"`

	// These are the protocol's.
	Closes       bool   `json:"closes,omitempty"`
	StartOpensAt int64  `json:"startOpensAt,omitempty"`
	CallOpensAt  int64  `json:"callOpensAt,omitempty"`
	Round        int    `json:"round,omitempty"`
	Party        string `json:"party,omitempty"`
	Previous     string `json:"previous,omitempty"`
	Rated        bool   `json:"rated"`

	Role Role `json:"-"`
	// HostName is needed only if the host has no seat.
	HostName string `json:"-"`
	// Owner is the id of a round's party's host, for whom another may stand in.
	Owner    string     `json:"-"`
	Unseated []Unseated `json:"-"`
	// Picked are the seats whose boards a replay shows, or none for the usual ones.
	Picked []int  `json:"-"`
	Leads  []Lead `json:"-"`

	// Unrated is why a race is not rated: seed, open, headStart, closed or alone.
	Unrated string `json:"-"`
	// TakenUp is set for a game that began in the middle of an earlier one.
	TakenUp bool `json:"-"`
	// Suggested has, for the host, the head starts that ratings call for, by player.
	Suggested map[string]int `json:"-"`
	// These are about the viewer's own game once it has ended. Without them, the page fetches them.
	Coaching    *Coaching    `json:"-"`
	DailyResult *DailyResult `json:"-"`
}

// Rating is a player's in one variant. Change is what a finished race added.
type Rating struct {
	Rating      int  `json:"rating"`
	Games       int  `json:"games"`
	Provisional bool `json:"provisional"`
	Change      *int `json:"change,omitempty"`
}

// Lead is a time since the start from which a seat stood first alone.
type Lead struct {
	Milli int64
	Seat  int
}

// Hold says that a board stays as it was after N moves. The next, Milli after the
// start, turned up a card of Pile that Seat has not seen.
type Hold struct {
	N, Seat int
	Milli   int64
	Pile    string
}

// Role is what the viewer is to a room, apart from any seat.
type Role struct {
	// Member is of the round's party, and Out sits the round out.
	Hosts, Member, Out bool
	// Queued has a seat in the rematch, and MayQueue could ask for one.
	Queued, MayQueue bool
}

// Person is someone in a list of people, or a bot.
type Person struct {
	Player, Name, Kind string
	// Colour is a number from 0, or -1 for none.
	Colour    int
	HeadStart HeadStart
	// Bot is set for a player who says that they are one.
	Bot bool
}

// HeadStart is the host's help for a player.
type HeadStart struct {
	Cards int `json:"cards"`
	Hints int `json:"hints"`
}

// Unseated is someone whom a waiting room knows, and who has no seat.
type Unseated struct {
	Person
	Hosts, Awaited, Out, Removed bool
}

// Options are a room's options.
type Options struct {
	Variant    rules.Variant `json:"variant"`
	Seats      int           `json:"seats"`
	Seed       string        `json:"seed,omitempty"`
	TimeLimit  int           `json:"timeLimit"`
	Countdown  int           `json:"countdown"`
	Undo       bool          `json:"undo"`
	Watch      string        `json:"watch"`
	Listed     bool          `json:"listed"`
	Difficulty string        `json:"difficulty,omitempty"`
	// Goal may be 0 for all the cards.
	Goal    int `json:"goal"`
	Closing int `json:"closing"`
}

// Seat is what one viewer may see of a seat.
type Seat struct {
	Seat      int    `json:"seat"`
	Player    string `json:"player"`
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Level     string `json:"level,omitempty"`
	Connected bool   `json:"connected"`
	Ready     bool   `json:"ready"`
	Status    string `json:"status"`
	Reason    string `json:"reason,omitempty"`
	N         int    `json:"n"`
	Best      int    `json:"best"`
	Score     int    `json:"score"`
	Place     int    `json:"place,omitempty"`
	// Milli is how long the seat played, once it has won or stopped.
	Milli   int64 `json:"ms,omitempty"`
	Wins    int   `json:"wins,omitempty"`
	Rematch bool  `json:"rematch,omitempty"`

	HeadStart HeadStart `json:"headStart,omitzero"`
	HintsUsed int       `json:"hintsUsed,omitempty"`

	// Colour is a Person's, or nil to go by the seat's number.
	Colour *int `json:"-"`
	// Standing is the place that the seat would get if the race ended now.
	Standing int `json:"-"`
	// Climb has each moment at which Best rose, the deal first.
	Climb []Point `json:"-"`
	// Board is nil unless the viewer may see the seat's cards, and Hold unless it is not the newest.
	Board   *rules.Board `json:"-"`
	Hold    *Hold        `json:"-"`
	Reserve int          `json:"-"`
	// PeakN is the moves that it took to reach Best.
	PeakN int `json:"-"`

	// Bot is set for a player who says that they are one.
	Bot      bool    `json:"bot,omitempty"`
	Scripted bool    `json:"scripted,omitempty"`
	Rating   *Rating `json:"rating,omitempty"`
}

// Point is a count of cards home at a time since the start.
type Point struct {
	Milli int64
	Cards int
}
