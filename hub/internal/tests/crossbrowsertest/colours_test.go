//go:build linux

package crossbrowsertest

// leastContrast is what WCAG asks of large text. It is enough to show a colour
// that a browser has not understood; browsertest holds the pages to the full rule.
const leastContrast = 3

// contrast gives the ratio between an element's text and the nearest opaque
// background, or 0 if nothing behind the text has one.
const contrast = `(selector) => {
	const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
	const luminance = (colour) => {
		const [r, g, b] = channels(colour).map((c) => c / 255).map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const text = document.querySelector(selector);
	const layers = text.matches(".card") ? [getComputedStyle(text, "::before")] : [];
	for (let element = text; element; element = element.parentElement) layers.push(getComputedStyle(element));
	const surface = layers.find((style) => (channels(style.backgroundColor)[3] ?? 1) === 1);
	if (!surface) return 0;
	const ratio = luminance(getComputedStyle(text).color) / luminance(surface.backgroundColor);
	return Math.max(ratio, 1 / ratio);
}`

// wantReadable checks that each element stands out from its background, in both themes.
func (p page) wantReadable(selectors ...string) {
	p.t.Helper()
	for _, theme := range []string{"dark", "light"} {
		p.eval(nil, `(theme) => { document.documentElement.dataset.theme = theme }`, theme)
		p.until("the colours have changed", nil, `() => !document.getAnimations().some((animation) => animation.transitionProperty?.endsWith("color"))`)
		for _, selector := range selectors {
			var ratio float64
			if p.eval(&ratio, contrast, selector); ratio < leastContrast {
				p.t.Errorf("in the %s theme, %s has a contrast of %.1f", theme, selector, ratio)
			}
		}
	}
}
