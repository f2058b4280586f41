// What a student has done on a page, kept in this tab so that Back and reload can bring it back.

import { Stored } from "./storage.js";

// After this long a break, the server too takes work on a problem for a new attempt.
const LIFETIME_MS = 12 * 60 * 60 * 1000;

const stored = new Stored("page", "sessionStorage");
const page = `${location.pathname} `;
const unstored = new Map(); // so that a live edit loses nothing even with storage switched off

/** Whether this page came by Back, Forward or reload, rather than by a link. */
export const isReturn = ["back_forward", "reload"].includes(
  performance.getEntriesByType("navigation")[0]?.type,
);

export function remember(name, value) {
  const entry = { value, at: Date.now() };
  unstored.set(name, value);
  if (stored.set(page + name, entry)) return;
  // Storage is full: other pages make way, and an older value must not pass for this one.
  for (const other of stored.names()) {
    if (!other.startsWith(page) || other === page + name) stored.remove(other);
  }
  stored.set(page + name, entry);
}

export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  const entry = stored.get(page + name);
  return entry && Date.now() - entry.at < LIFETIME_MS ? entry.value : undefined;
}

/** Forgets everything about each page whose path passes the test. */
export function forgetPages(isGone) {
  for (const name of stored.names()) if (isGone(name.split(" ")[0])) stored.remove(name);
}

export function forget(name) {
  unstored.delete(name);
  stored.remove(page + name);
}
