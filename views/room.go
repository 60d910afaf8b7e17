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
	Awaited []string `json:"-"`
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

	// Standing is the place that the seat would get if the race ended now.
	Standing int `json:"-"`
	// Climb has each moment at which Best rose, the deal first.
	Climb []Point `json:"-"`
	// Board is nil unless the viewer may see the seat's cards.
	Board *rules.Board `json:"-"`
}

// Point is a count of cards home at a time since the start.
type Point struct {
	Milli int64
	Cards int
}
