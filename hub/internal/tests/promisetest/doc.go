// Package promisetest checks, from outside, that the product still does what
// each release did. Each list in testdata is for ever: add one for a new
// release, and change a line only for a break that docs/CHANGELOG.md gives.
//
// A list has one promise a line. An indented line continues the one before, and
// # starts a comment line. Words are split at spaces, so JSON holds none.
//
//	command ARGS [-> FACTS]                    it succeeds; serve gets as far as serving
//	flag COMMAND --NAME [DEFAULT]              the help has it, with this default or none
//	variable NAME=VALUE ARGS                   it succeeds, and fails on an unusable value
//	api METHOD PATH [BODY] -> FACTS            asked with Ada's token
//	page METHOD PATH [BODY] -> FACTS           asked with Ada's cookie
//	anyone METHOD PATH [BODY] -> FACTS         asked with neither
//	monitor METHOD PATH -> FACTS               asked at --metrics-addr
//	client SITUATION MESSAGE -> TYPE [FACTS]   the message brings this answer
//	server SITUATION -> TYPE [FACTS]           the socket has been sent this
//
// A fact about JSON is a.0.b (it is there), a.0.b:number (its type) or
// a.0.b=VALUE. An HTTP answer also has its status, its media type, and
// to=PATH if it redirects. !FACT must not hold. What a list does not name is
// free, so an addition breaks nothing.
//
// {NAME} is a value that the test makes. A situation's name gives its room's
// code, and before METHOD it only sets the situation up.
package promisetest
