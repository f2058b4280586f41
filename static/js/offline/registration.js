// A page's line to its course's service worker.

import { isCleared } from "../site/storage.js";
import { Copies } from "./copies.js";

const { course, home, offline } = document.documentElement.dataset;

/** The addresses of the worker and of what it reads, which the manifest's link carries. */
export const addresses = document.querySelector("link[rel=manifest]")?.dataset;

/** False over plain http, in a frame, and in a browser that has workers switched off. */
export const canSave = Boolean(addresses && navigator.serviceWorker);

export const copies = new Copies({ course, home });

// site.js fetches this in a browser with no popovers, which only a page can tell.
const polyfill = "popover" in HTMLElement.prototype ? "" : "&polyfill=popover.js";
export const workerAddress = canSave && location.origin + addresses.worker + polyfill;

let registering;

/** Sends the worker a message, installing it first if need be. Resolves to whether there is one. */
export async function tell(message) {
  if (!canSave || isCleared) return false;
  registering ??= register().catch(() => undefined);
  return post(await registering, message);
}

async function register() {
  // Not while the page is loading, which would then have to share a weak signal.
  if (document.readyState !== "complete") {
    await new Promise((resolve) => addEventListener("load", resolve));
  }
  // A copy may be from before an upgrade, and must not put its older worker back.
  if (offline || isCleared) return ownRegistration();
  const options = { scope: home, updateViaCache: "all" }; // its address changes when it does
  return navigator.serviceWorker.register(workerAddress, options).catch(ownRegistration);
}

/** Not that of another course, whose path this one's may be under. */
export async function ownRegistration() {
  const found = await navigator.serviceWorker.getRegistration(home);
  return found && new URL(found.scope).pathname === home ? found : undefined;
}

/** Calls the listener whenever the worker has news, as after each change to the copies. */
export function onNews(listener) {
  navigator.serviceWorker?.addEventListener("message", ({ data }) => {
    if (data.about === copies.name) listener(data);
  });
}

export function post(registration, message) {
  const { installing, waiting, active } = registration ?? {};
  const workers = [installing, waiting, active].filter(Boolean);
  for (const worker of workers) worker.postMessage({ course, home, ...message });
  return workers.length > 0;
}
