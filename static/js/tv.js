// Waits until /tv has a race to show.

import { keepAwake } from "./awake.js";

const POLL_MS = 3000;

keepAwake(true);

setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(location.pathname).catch(() => null);
  if (response?.ok && !(await response.text()).includes('id="no-tv"')) location.reload();
}, POLL_MS);
