// Quiet sounds, made on the spot.

/** Each is a list of notes: pitch in hertz, start and length in seconds. */
const SOUNDS = {
  draw: [[190, 0, 0.04]],
  place: [[260, 0, 0.06]],
  home: [[660, 0, 0.09], [880, 0.05, 0.14]],
  refuse: [[140, 0, 0.1]],
  rival: [[392, 0, 0.08], [330, 0.08, 0.12]],
  tick: [[520, 0, 0.1]],
  go: [[784, 0, 0.3]],
  win: [[523, 0, 0.2], [659, 0.12, 0.2], [784, 0.24, 0.2], [1047, 0.36, 0.6]],
};
const VOLUME = 0.06;

/** @type {AudioContext | undefined} */
let context;

/** A call or a lock screen leaves it "interrupted" on iOS, where it resumes only within a touch. */
function wake() {
  if (context && context.state !== "running") context.resume().catch(() => {});
}

for (const type of ["pointerup", "visibilitychange"]) document.addEventListener(type, () => document.hidden || wake());

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  // Browsers refuse sound before the user has touched the page.
  if (document.documentElement.dataset.sound === "off" || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  wake();
  for (const [frequency, start, length] of SOUNDS[name]) {
    const at = context.currentTime + start;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const loudness = new GainNode(context, { gain: 0 });
    loudness.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.005).exponentialRampToValueAtTime(0.0001, at + length);
    tone.connect(loudness).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
