package views

import "github.com/canfield-race/canfield/rules"

// Me is a player's own page.
type Me struct {
	Totals []Totals
	Streak int
	// Games is one page of results, after Skip newer ones. More says whether some follow.
	Games []Game
	Skip  int
	More  bool

	Current []Room
	// Linked says whether a private link works. Link is that link, only when it is new.
	Linked  bool
	Link    string
	Devices int
	// LinkID tells that link from earlier ones, and is no secret. LinkChanged is set
	// on the page of a link that has been replaced or revoked since.
	LinkID      string
	LinkChanged bool
	// TypedName is a name that was refused, and NameError why.
	TypedName, NameError string

	// Bot is set for a player who says that they are one.
	Bot bool
	// Ratings has those of the variants with a rated race, and Rivals those met most often first.
	Ratings []OwnRating
	Trends  []Trend
	Rivals  []Rival
}

// OwnRating is a rating with how it came to be.
type OwnRating struct {
	Rating
	Variant rules.Variant
	Trend   []Mark
}

// Trend is how a player's games of one variant and goal have gone. Each of its marks is the mean of about Each games.
type Trend struct {
	Variant         rules.Variant
	Goal, Each      int
	Cards, WinMilli []Mark
}

// Mark is a value at a time.
type Mark struct{ At, Value int64 }

// Rival counts the races in which a player came ahead of someone, behind them, and level.
type Rival struct {
	Name                 string
	Ahead, Behind, Level int
}

// Totals sums up a player's games of one variant and goal.
type Totals struct {
	Variant               rules.Variant
	Games, Wins, Firsts   int
	Streak, LongestStreak int
	BestMilli             int64 // 0 without a win on a secret deal
	Goal                  int   // 0 for the whole deal
}

// Game is one of a player's results.
type Game struct {
	Code    string
	Kind    string
	Variant rules.Variant
	Day     string
	At      int64
	Known   bool
	Seats   int
	Place   int
	First   bool
	Best    int
	Milli   int64
	Moves   int
	Score   int
	Goal    int // 0 for the whole deal
	// Scripted and TakenUp games count for no streak or best time.
	Scripted, TakenUp bool
}

// GamesPage is how many results a player's page shows at a time.
const GamesPage = 20
