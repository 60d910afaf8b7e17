package browsertest

import (
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/canfield-race/canfield/hub/internal/tests/nodetest"
	"github.com/canfield-race/canfield/hub/internal/tests/testkit"
)

// phoneParts stands in for what a headless browser lacks: a screen to keep on, a
// share sheet, here one that fails, and a call that interrupts the sound.
const phoneParts = `
	window.awake = false;
	Object.defineProperty(navigator, "wakeLock", { value: { async request() {
		awake = true;
		return (window.lock = { release() { awake = false; this.onrelease() } });
	} } });
	navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"));
	Object.defineProperty(navigator, "clipboard", { value: { writeText: async (text) => (window.copied = text) } });
	window.AudioContext = class extends AudioContext {
		get state() { return window.interrupted ? "interrupted" : super.state }
		resume() { window.interrupted = false; return super.resume() }
	}`

func TestPhoneStaysAwakeSoundsAndShares(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	u := newUser(t, chromium(t), phone)
	u.page.MustEvalOnNewDocument(phoneParts)

	u.open(site.URL)
	u.click("#new-race")
	u.click("#invite [data-share]")
	u.sawToast("Copied")
	u.until("the link is copied", `() => copied === location.href`)

	p := u.practise(site.URL)
	p.until("the screen is kept on", `() => awake`)
	p.play("d")
	p.eval(`() => { lock.release(); window.interrupted = true }`)
	p.play("d")
	p.until("the screen and the sound are back", `() => awake && !interrupted`)
	p.stop()
	p.until("the screen may sleep", `() => !awake`)

	testkit.Want(t, "the manifest gets a proxy's password", p.has(`[rel="manifest"][crossorigin="use-credentials"]`), true)
	manifest, err := proto.PageGetAppManifest{}.Call(p.page)
	p.must(err)
	if len(manifest.Errors) > 0 || manifest.Data == "" {
		t.Errorf("the manifest at %q has the errors %v", manifest.URL, manifest.Errors)
	}
}

func TestSettingsFromTwoTabsBothHold(t *testing.T) {
	t.Parallel()
	site := nodetest.OnFile(t).Start()
	one := newUser(t, chromium(t), desktop)
	one.open(site.URL)
	two := one.anotherTab()
	two.open(site.URL)
	for tab, setting := range map[*user]string{one: `[name="hand"][value="left"]`, two: `[name="deck"][value="four"]`} {
		tab.page.MustActivate()
		tab.click(`[data-open="settings"]`)
		tab.click("label:has(" + setting + ")")
	}
	const both = `html[data-hand="left"][data-deck="four"]`
	one.see(both)
	two.see(both)
	two.reload()
	two.see(both)
}
