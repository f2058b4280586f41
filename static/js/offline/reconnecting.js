// A page that came from the device watches for the server, and gives way to the server's own.

import { addresses, tell } from "./registration.js";

const root = document.documentElement;
const PROBE_MS = 4_000;
const LONGEST_PAUSE_MS = 10_000;

// False just after a reload, or a page that the server fails would be reloaded without a pause.
let mayReload = performance.getEntriesByType("navigation")[0]?.type !== "reload";
let pause = 1_000;
let timer;

async function probe() {
  clearTimeout(timer);
  if (document.hidden || !root.dataset.offline) return;
  const index = await fetchIndex().catch(() => undefined);
  if (index) return reconnect(index);
  mayReload = true;
  pause = Math.min(pause * 1.3, LONGEST_PAUSE_MS);
  clearTimeout(timer);
  timer = setTimeout(probe, pause);
}

/** The index, which is empty if the passcode has changed, or nothing if it is not our server. */
async function fetchIndex() {
  const signal = AbortSignal.timeout(PROBE_MS);
  const response = await fetch(addresses.index, { cache: "no-cache", signal });
  if (response.headers.has("Course-Revision")) return response.ok ? response.json() : {};
}

async function reconnect(index) {
  await tell({ reconnected: true, check: true });
  if (isOutdated(index)) {
    if (mayReload) location.reload();
    else if (root.dataset.offline !== "copy") {
      // A copy can be read meanwhile, and is left in peace.
      mayReload = true;
      timer = setTimeout(probe, LONGEST_PAUSE_MS);
    }
    return;
  }
  delete root.dataset.offline;
  document.dispatchEvent(new Event("reconnect"));
}

function isOutdated({ statics, essentials }) {
  const { offline: kind, copy } = root.dataset;
  if (kind === "rounds") return false; // it carries on, and sends its grades itself
  if (kind !== "copy" || !document.querySelector(`script[src^="${statics}"]`)) return true;
  // A lecture takes its edits in place, over its socket.
  return location.pathname in essentials && essentials[location.pathname] !== copy;
}

if (root.dataset.offline) {
  timer = setTimeout(probe, pause);
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", probe);
}
