//go:build linux

package crossbrowsertest

import (
	"net/http"

	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

var (
	press   = object{"type": "pointerDown", "button": 0}
	release = object{"type": "pointerUp", "button": 0}
)

// moveTo waits until an element is shown and at rest, and gives the action that
// brings the mouse to the middle of its top, which shows even on a covered card.
func (p page) moveTo(selector string) object {
	p.t.Helper()
	var at struct{ X, Y int }
	p.until(selector+" is at rest", &at, `(selector) => {
		const element = document.querySelector(selector);
		if (!element?.getClientRects().length) return false;
		const moves = (animation) => animation.playState === "running" && animation.effect.getComputedTiming().endTime < Infinity;
		if (document.getAnimations().some((animation) => moves(animation) && animation.effect.target.contains(element))) return false;
		element.scrollIntoView({ block: "nearest" });
		const box = element.getBoundingClientRect();
		return { x: Math.round(box.left + box.width / 2), y: Math.round(box.top + Math.min(box.height / 2, 10)) };
	}`, selector)
	return object{"type": "pointerMove", "x": at.X, "y": at.Y, "duration": 0}
}

// mouse performs actions. A button that they press stays down until one releases it.
func (p page) mouse(actions ...object) {
	p.t.Helper()
	source := object{"type": "pointer", "id": "mouse", "parameters": object{"pointerType": "mouse"}, "actions": actions}
	testkit.Must(p.t, p.session.call(http.MethodPost, "/actions", object{"actions": []object{source}}, nil))
}

func (p page) click(selector string) {
	p.t.Helper()
	p.mouse(p.moveTo(selector), press, release)
}

func (p page) drag(from, to string) {
	p.t.Helper()
	p.mouse(p.moveTo(from), press, p.moveTo(to), release)
}
