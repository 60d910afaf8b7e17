// Loads a page again once the trouble that it tells of has passed.

import { fetchJson, mayPass } from "../network/api.js";
import "./site.js";

const RETRY_MS = 5000;

setInterval(async () => {
  const { status } = await fetchJson(location.href, 3 * RETRY_MS);
  if (!mayPass(status)) location.reload();
}, RETRY_MS);
