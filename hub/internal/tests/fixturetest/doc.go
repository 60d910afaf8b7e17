// Package fixturetest opens stores that earlier versions wrote. Each folder in
// testdata is for ever: add one for a new release, and change none.
package fixturetest
