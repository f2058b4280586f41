// Grades on their way to the server. Each is stored before it is sent and forgotten only once
// answered, so it outlives a dropped connection or a reload. The server counts a repeat once.

import { sentenceIn } from "../site/notices.js";
import { zone } from "./zone.js";

const PREFIX = `grade ${document.documentElement.dataset.course} `;
const TIMEOUT_MS = 10_000;
const LONGEST_PAUSE_MS = 8_000;
const NEVER_ACCEPTED = [404, 422];

/** The unsent grades, oldest first. Other tabs keep their own, and at worst send one again. */
export const waiting = load();

/** Fires `saved` and `refused` for each grade that leaves, and `stalled` when one cannot. */
export const outbox = new EventTarget();

let sending = null;
let pause = 0;
let retry;

export function post(url, fields) {
  const grade = { url, fields, at: Date.now() };
  waiting.push(grade);
  withStorage(() => localStorage.setItem(nameOf(grade), JSON.stringify(grade)));
  flush();
}

/** Resolves once everything has been sent, or sending has failed for now. */
export function flush() {
  clearTimeout(retry);
  sending ??= sendAll().finally(() => {
    sending = null;
  });
  return sending;
}

/** Posts a grade, and returns the round's HTML. An error has the status and any sentence. */
async function send({ url, fields, at }) {
  const response = await fetch(url, {
    method: "POST",
    body: new URLSearchParams({ ...fields, zone, age: Math.max(0, Date.now() - at) }),
    headers: { "HX-Request-Type": "partial" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const text = await response.text();
  if (response.headers.has("Round")) return text;
  const { status, statusText } = response;
  throw Object.assign(new Error(statusText), { status, sentence: sentenceIn(text) });
}

async function sendAll() {
  while (waiting.length) {
    const [grade] = waiting;
    let outcome;
    try {
      outcome = ["saved", { grade, text: await send(grade) }];
    } catch (error) {
      if (!NEVER_ACCEPTED.includes(error.status)) {
        pause = Math.min(LONGEST_PAUSE_MS, pause * 1.5 + 500);
        retry = setTimeout(flush, pause);
        return announce("stalled", error);
      }
      outcome = ["refused", error];
    }
    pause = 0;
    waiting.shift();
    withStorage(() => localStorage.removeItem(nameOf(grade)));
    announce(...outcome);
  }
}

function announce(type, detail) {
  outbox.dispatchEvent(new CustomEvent(type, { detail }));
}

// A grade's key in localStorage. Each has its own, so that tabs never overwrite each other's.
function nameOf({ url, fields }) {
  return `${PREFIX}${url} ${fields.flashcard} ${fields.seen}`;
}

function load() {
  const stored = withStorage(() =>
    Object.keys(localStorage)
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => JSON.parse(localStorage.getItem(name))),
  );
  return (stored ?? []).sort((one, other) => one.at - other.at);
}

// Storage may be full or switched off. Grades are then kept for as long as the page is.
function withStorage(use) {
  try {
    return use();
  } catch {
    addEventListener("beforeunload", warnIfWaiting);
  }
}

function warnIfWaiting(event) {
  if (waiting.length) event.preventDefault();
}

addEventListener("online", flush);
if (waiting.length) flush();
