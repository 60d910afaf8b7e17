// Package solver searches Canfield deals and plays them.
//
// Solve, Shorten and Review see every card. PlayOut, Hint and Grade play
// fairly: they choose from the cards that have been face up. docs/solver.md
// says how they work and how well.
//
// Every function is safe for concurrent use, and gives the same answer to the
// same arguments unless its context ends first.
package solver
