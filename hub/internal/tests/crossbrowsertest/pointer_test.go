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

// moveTo waits for an element, and gives the action that brings the mouse to its
// middle. For a card that is the top strip, which shows even when it is covered,
// and goes by where it belongs, as the table does: it may still be gliding there.
// As a person does, it aims at a control that has stood still, or the page would drop the click.
func (p page) moveTo(selector string) object {
	p.t.Helper()
	var at struct{ X, Y float64 }
	p.until(selector+" can be pointed at", &at, `(selector) => {
		const element = document.querySelector(selector);
		if (!element?.getClientRects().length || element.closest("dialog")?.getAnimations().length) return false;
		const pile = element.matches(".card") && element.closest(".pile");
		(pile || element).scrollIntoView({ block: "nearest" });
		const control = element.closest(".board") ?? element;
		const place = JSON.stringify(control.getBoundingClientRect());
		if (window.aim?.control !== control || aim.place !== place) window.aim = { control, place, since: performance.now() };
		if (performance.now() - aim.since < 650) return false;
		const { left, top, width, height } = (pile || element).getBoundingClientRect();
		if (!pile) return { x: left + width / 2, y: top + height / 2 };
		return { x: left - pile.offsetLeft + element.offsetLeft + element.offsetWidth / 2, y: top - pile.offsetTop + element.offsetTop + 5 };
	}`, selector)
	return object{"type": "pointerMove", "x": int(at.X), "y": int(at.Y), "duration": 0}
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
