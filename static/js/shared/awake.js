// Keeps the screen on, where the browser can.

let wanted = false;
/** @type {Promise<WakeLockSentinel | void> | null} */
let lock = null;

/** @param {boolean} awake */
export function keepAwake(awake) {
  wanted = awake;
  if (!awake) lock?.then((held) => (wanted ? undefined : held?.release()));
  if (!awake || lock || document.hidden || !("wakeLock" in navigator)) return;
  const forget = () => {
    lock = null;
  };
  lock = navigator.wakeLock.request("screen").then((held) => Object.assign(held, { onrelease: forget }), forget);
}

// A hidden page loses its lock, and Safari gives one only after a touch.
for (const type of ["visibilitychange", "pointerup"]) document.addEventListener(type, () => keepAwake(wanted));
