// Package views renders the pages from plain values. Those values have passed
// the hub's filter: none holds a secret seed or a face-down card.
package views

// Site is what every page knows of its visitor.
type Site struct {
	// Origin is the scheme and host for links that leave the site.
	Origin string
	Path   string
	// Player, the public id, and Name are "" for someone who is no player yet.
	Player, Name string
	// Named is set once the player has chosen their name, or kept it.
	Named bool
	// SignedOut is set on the first page after the visitor has lost their player.
	SignedOut bool
}

// Frame is the page that a room is shown in.
type Frame struct {
	Origin string
	// Watch is set for the spectator view, which takes no seat.
	Watch bool
	Chat  bool
	// InParty is set for a round on its party's page.
	InParty bool
	// Overlay is set for a big screen in a public stream, which must show no way in.
	Overlay bool
	// Resent is set for a part that a socket brings, beside the boards that its page asks for.
	Resent bool
	// OnTV is set for the race that /tv shows.
	OnTV bool
}
