package browsertest

import (
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// pointer sends a press, a move or a release that happened at a time. With its
// time given, a tap is a tap however slowly the machine passes it on.
func (u *user) pointer(action string, at proto.Point, when time.Time) {
	u.t.Helper()
	stamp := proto.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6)
	if !u.touch {
		kind := map[string]proto.InputDispatchMouseEventType{"press": "mousePressed", "move": "mouseMoved", "release": "mouseReleased"}[action]
		u.must(proto.InputDispatchMouseEvent{Type: kind, X: at.X, Y: at.Y, Button: "left", ClickCount: 1, Timestamp: stamp}.Call(u.page))
		return
	}
	event := proto.InputDispatchTouchEvent{Type: "touchEnd", TouchPoints: []*proto.InputTouchPoint{}, Timestamp: stamp}
	if action != "release" {
		event.Type = map[string]proto.InputDispatchTouchEventType{"press": "touchStart", "move": "touchMove"}[action]
		event.TouchPoints = []*proto.InputTouchPoint{{X: at.X, Y: at.Y}}
	}
	u.must(event.Call(u.page))
}

func (u *user) clickAt(at proto.Point, when time.Time) {
	u.t.Helper()
	u.pointer("press", at, when)
	u.pointer("release", at, when)
}

// click clicks, or taps.
func (u *user) click(selector string) {
	u.t.Helper()
	u.clickAt(u.point(selector), time.Now())
}

func (u *user) drag(from, to proto.Point) {
	u.t.Helper()
	u.pointer("press", from, time.Now())
	u.pointer("move", to, time.Now())
	u.pointer("release", to, time.Now())
}

func (u *user) keys(keys ...input.Key) {
	u.t.Helper()
	u.must(u.page.Keyboard.Type(keys...))
}

func (u *user) fill(selector, text string) {
	u.t.Helper()
	u.click(selector)
	u.eval(`(selector) => { document.querySelector(selector).focus(); document.querySelector(selector).select() }`, selector)
	u.must(u.page.InsertText(text))
}
