package views

// Party is what one viewer may see of a party. Times are as in Room.
type Party struct {
	// GivenName is "" if Name only says whose party it is.
	Code, Name, GivenName string
	// You is the viewer's id. Barred says why they cannot become a Member.
	You    string
	Member bool
	Barred string
	Locked bool
	// Host acts as host, which is Owner unless they are away.
	Host, HostName, Owner, OwnerName string
	Options                          Options
	// Size counts the members.
	Size    int
	Removed []Person

	// Rounds is this series' length and SetRounds the setting, each 0 for no end.
	Round, Rounds, SetRounds int
	// Room is the round's, or "" if that is gone. Begun is set from its countdown to its end.
	Room  string
	Begun bool
	// Once the series is Crowned, Standings has its Champion first. That is "" if nobody played a card home.
	Champion         string
	Standings        []Standing
	Past             []PastRound
	Crowned          bool
	NewSeriesOpensAt int64
	Champions        []Person
	Now, UsedAt      int64
	// Club is nil for the page to fetch it.
	Club *Club
}

// Standing is a player's part in a series.
type Standing struct {
	Person
	Place, Points, Firsts int
	// Gone has left the party.
	Gone bool
	Last RoundPart
}

// RoundPart is a player's part in a round, and zero if they had none.
type RoundPart struct {
	Place, Points, Cards, HeadStart int
	Milli                           int64
	Won                             bool
	Reason                          string
}

// PastRound is a finished round. Its Winner is zero if nobody came first alone.
type PastRound struct {
	Room   string
	Winner Person
}
