package protocol

import (
	"github.com/canfield-race/canfield/hub/internal/racing/race"
	"github.com/canfield-race/canfield/rules"
)

// Room is what one viewer may see of a room, moves aside. Times are Unix
// milliseconds on the server's clock.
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
	// Previous is the room that this one is a rematch of.
	Previous string `json:"previous,omitempty"`
	// Barred says why a spectator cannot take a seat.
	Barred string `json:"barred,omitempty"`
	// Paused says why a practice game is paused, and PausedAt since when.
	Paused   string `json:"paused,omitempty"`
	PausedAt int64  `json:"pausedAt,omitempty"`
	// Closes is set once EndsAt comes from a win, or from time being called.
	Closes bool `json:"closes,omitempty"`
	// StartOpensAt and CallOpensAt are from when others than the host may start, and call time.
	StartOpensAt int64 `json:"startOpensAt,omitempty"`
	CallOpensAt  int64 `json:"callOpensAt,omitempty"`
	// Awaited are waited for and have no seat, Out sit a round out, Queued have a seat
	// in the rematch, and Removed may not join. Each is a list of players.
	Awaited []string `json:"awaited,omitempty"`
	Out     []string `json:"out,omitempty"`
	Queued  []string `json:"queued,omitempty"`
	Removed []string `json:"removed,omitempty"`
	// Round numbers a party's room. Party is there only for those who may know that code.
	Round int    `json:"round,omitempty"`
	Party string `json:"party,omitempty"`
	Rated bool   `json:"rated"`
	// Names has those whom the room knows and who have no seat. Only pages get it.
	Names map[string]string `json:"names,omitempty"`
	// AwayLimit is how long a seat is kept without a socket. Only pages get it.
	AwayLimit int64 `json:"awayLimit,omitempty"`
	// HTML is the page's part that shows the room, for sockets that asked for that.
	HTML string `json:"html,omitempty"`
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
	Goal       int           `json:"goal"`
	Closing    int           `json:"closing"`
}

// OptionsOf is options as they are sent.
func OptionsOf(o race.Options) Options {
	return Options{
		Variant: o.Variant, Seats: o.Seats, Seed: o.Seed, TimeLimit: o.TimeLimit, Countdown: o.Countdown,
		Undo: o.Undo, Watch: o.Watch, Listed: o.Listed, Difficulty: o.Difficulty, Goal: o.Target(), Closing: o.Closing,
	}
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

	HeadStart race.HeadStart `json:"headStart,omitzero"`
	HintsUsed int            `json:"hintsUsed,omitempty"`

	// Bot is set for a player who says that they are one.
	Bot      bool    `json:"bot,omitempty"`
	Scripted bool    `json:"scripted,omitempty"`
	Rating   *Rating `json:"rating,omitempty"`
}

// Rating is a player's in one variant.
type Rating struct {
	Rating      int  `json:"rating"`
	Games       int  `json:"games"`
	Provisional bool `json:"provisional"`
	// Change is what a finished race added, on its seats.
	Change *int `json:"change,omitempty"`
}
