// How cards move. A card is always already where it belongs; these only show
// it arriving, so nothing ever waits for them.

const GLIDE_MS = 190;
const TURN_MS = 220;
const FLYING_LAYER = 10;

/**
 * The transform that puts an element laid out at `at` over the box `over`.
 * @param {DOMRect} over
 * @param {DOMRect} at
 * @param {number} [share] How much of the way there.
 * @param {number} [width] 0 shows the card edge on.
 */
function transform(over, at, share = 1, width = 1) {
  const [x, y, scale] = [(over.left - at.left) * share, (over.top - at.top) * share, 1 + (over.width / at.width - 1) * share];
  return `translate(${x}px, ${y}px) scale(${scale}) translateX(50%) scaleX(${width}) translateX(-50%)`;
}

/**
 * Shows a card coming from a box to where it lies.
 * @param {HTMLElement} card
 * @param {DOMRect} from
 * @param {DOMRect} at
 * @param {{delay?: number, turn?: boolean, layer?: number}} how It starts face down if it turns.
 */
export function arrive(card, from, at, { delay = 0, turn = false, layer = 0 }) {
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: turn ? TURN_MS : GLIDE_MS, delay, easing: "cubic-bezier(.25,.6,.35,1)", fill: "backwards" };
  const steps = [transform(from, at), transform(from, at, 0.5, turn ? 0 : 1), transform(from, at, 0)];
  // Outside the keyframes, the layer leaves the animation to the compositor.
  card.style.zIndex = String(FLYING_LAYER + layer);
  card.animate({ transform: steps }, timing).onfinish = () => (card.style.zIndex = "");
  if (turn) card.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, { ...timing, pseudoElement: "::after" });
}

/**
 * Shows a card moving within its pile.
 * @param {HTMLElement} card
 * @param {DOMRect} from
 * @param {DOMRect} at
 */
export function shift(card, from, at) {
  if (Math.abs(from.left - at.left) + Math.abs(from.top - at.top) < 1) return;
  card.animate({ transform: [transform(from, at), transform(from, at, 0)] }, { duration: GLIDE_MS, easing: "ease-out" });
}

/**
 * Shows a copy of a card going to a box, or lying still for a while, and then removes it.
 * @param {HTMLElement} copy
 * @param {DOMRect} at
 * @param {DOMRect | null} to
 * @param {{delay?: number, layer?: number, turn?: boolean}} how It ends face down if it turns.
 */
export function leave(copy, at, to, { delay = 0, layer = 0, turn = false }) {
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: TURN_MS, delay, easing: "ease-out", fill: "both" };
  const frames = to && { transform: [transform(to, at, 0), transform(to, at, 0.5, turn ? 0 : 1), transform(to, at)] };
  if (turn) copy.animate({ opacity: [0, 0, 1, 1], offset: [0, 0.5, 0.5, 1] }, { ...timing, pseudoElement: "::after" });
  if (to) copy.style.zIndex = String(FLYING_LAYER + layer);
  const animation = copy.animate(frames, timing);
  animation.onfinish = animation.oncancel = () => copy.remove();
}

/** @param {HTMLElement} card */
export function shake(card) {
  card.animate({ translate: ["0", "-5%", "5%", "-3%", "0"] }, { duration: 220 });
}
