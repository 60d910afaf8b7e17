// Loads a page again once the trouble that it tells of has passed.

const RETRY_MS = 5000;

setInterval(async () => {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(3 * RETRY_MS) }).catch(() => null);
  if (response && response.status !== 429 && response.status < 500) location.reload();
}, RETRY_MS);
