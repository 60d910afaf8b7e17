package protocol

import "github.com/canfield-race/canfield/hub/internal/racing/race"

// Party is a party as its code shows it.
type Party struct {
	Code string `json:"code"`
	Name string `json:"name"`
	// Host acts as host. While they only stand in, StandsInFor is the party's own.
	Host        string   `json:"host"`
	StandsInFor string   `json:"standsInFor,omitempty"`
	Members     []Member `json:"members"`
	Removed     []Member `json:"removed,omitempty"`
	Locked      bool     `json:"locked"`
	// Barred says why a viewer who is no member cannot become one.
	Barred  string  `json:"barred,omitempty"`
	Options Options `json:"options"`

	// Rounds is 0 for a series that runs until the host ends it.
	Rounds int `json:"rounds"`
	Series int `json:"series"`
	Round  int `json:"round"`
	// Room is that round's, and stays the last one's once the series is over.
	Room      string     `json:"room"`
	Standings []Standing `json:"standings"`
	Results   []Result   `json:"results"`
	Champion  string     `json:"champion,omitempty"`
	// NewSeriesOpensAt is set once the series is over, to when any member may begin another.
	NewSeriesOpensAt int64 `json:"newSeriesOpensAt,omitempty"`
	// Champions won the earlier series, the latest last.
	Champions []Member `json:"champions,omitempty"`

	Now int64 `json:"now"`
	// HTML is the page's part that shows the party, for sockets that asked for that.
	HTML string `json:"html,omitempty"`
}

// Member is a person or a bot in a party.
type Member struct {
	Player    string         `json:"player"`
	Name      string         `json:"name"`
	Kind      string         `json:"kind"`
	Level     string         `json:"level,omitempty"`
	Bot       bool           `json:"bot,omitempty"`
	HeadStart race.HeadStart `json:"headStart,omitzero"`
}

// Standing is a player's part in a series.
type Standing struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
	Firsts int    `json:"firsts"`
}

// Result is a finished round of the series. Its room has the rest.
type Result struct {
	Round int    `json:"round"`
	Room  string `json:"room"`
	// Winner is who came first alone.
	Winner string `json:"winner,omitempty"`
}
