// Sends the grades that earlier releases left waiting: each is a round's form, kept whole.

import { zone } from "./zone.js";

const PREFIX = `grade ${document.documentElement.dataset.course} `;
const TIMEOUT_MS = 15_000;
const NEVER_ACCEPTED = [404, 422];

/** Returns how many were saved, and throws if some must wait. */
export async function sendOldGrades() {
  let saved = 0;
  for (const { name, url, fields, at } of oldGrades()) {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams({ ...fields, zone, age: Math.max(0, Date.now() - at) }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.headers.has("Round")) saved += 1;
    else if (!NEVER_ACCEPTED.includes(response.status)) throw new Error(response.statusText);
    localStorage.removeItem(name);
  }
  return saved;
}

function oldGrades() {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => ({ name, ...JSON.parse(localStorage.getItem(name)) }))
      .sort((one, other) => one.at - other.at);
  } catch {
    return []; // storage is switched off, so it holds nothing
  }
}
