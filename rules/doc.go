// Package rules plays Canfield solitaire: the seeded deal, every move, undo,
// the score, and records that anyone can check. docs/rules.md is its
// specification.
//
// The package is pure: it has no clock, no randomness and no I/O. The text of
// every error is written for the player and can be shown as it is.
package rules
