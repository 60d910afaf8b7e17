package racetest

import "strings"

// WinSeed is a Double Canfield deal that WinLine wins.
const WinSeed = "vec café 11"

// WinOption is the room option that deals WinSeed.
const WinOption = `"seed":"` + WinSeed + `"`

// WinLine is the moves that win WinSeed.
var WinLine = strings.Fields(`
	r3 52 d w5 15 21 d d d w3 d d d d wf d d d d d w1 d d 3f wf 5f 3f 3f r3 5f d d d w2 w5 w4 d wf wf w4 54 d w4 d
	w2 d wf d w3 d d d d d d wf d d wf d d d d d d d d d d 4f d d d d d d d d d d wf d d d w5 d d wf d w3 43 r1 rf
	21 52 w5 w5 d d w2 d d wf 3f 3f 1f 3f 1f 1f 4f w4 w2 d d d wf d d d wf 2f 5f wf 2f 2f 5f w5 d wf w1 d w2 wf d
	d w1 d w5 35 w3 34 w2 w3 43 d w4 14 d w4 w1 21 d d w2 23 w2 32 w3 d wf wf 3f wf d w5 wf w3 d d d w1 d d wf d
	wf d d wf wf d w2 wf wf d w5 d d d d wf 5f 4f d w1 wf 2f w5 d d d d d d w4 w3 wf d wf d wf d d d d wf d wf 5f
	4f 5f 4f 5f 4f 2f 4f 5f wf 1f 1f 1f 2f 5f 4f 2f 5f 1f 1f 3f 1f 3f 1f 5f wf w1 wf 2f 1f w1 wf 1f 4f 4f 2f 5f 4f
	4f 5f 5f wf d wf`)
