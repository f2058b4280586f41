// What this device knows of the student's flashcards: the queue that the server last sent, and a
// journal of all that was done since. Tabs share both, so they are read afresh each time.

import { Stored } from "../site/storage.js";
import { zone } from "./zone.js";

/** Like `Stored`, but what storage refuses is kept for as long as the page is. */
class Kept extends Stored {
  unstored = new Map();

  get(name) {
    // A copy, as storage gives: callers change what they read.
    return structuredClone(this.unstored.get(name)) ?? super.get(name);
  }

  set(name, value) {
    this.unstored.delete(name);
    if (super.set(name, value)) return;
    super.remove(name); // or the next page would take the old value for the new
    this.unstored.set(name, value);
  }

  remove(name) {
    this.unstored.delete(name);
    super.remove(name);
  }

  names() {
    return [...new Set([...super.names(), ...this.unstored.keys()])];
  }
}

const kept = new Kept("rounds");
// Each entry has a name of its own, so that tabs never overwrite each other's.
const journal = new Kept("journal");

export const heldQueue = () => kept.get("queue");

/** The `stamp` and `deck` of the queue, and when the server last vouched for it: `checked`. */
export const queueStatus = () => kept.get("status") ?? {};

export const markQueueStale = () => kept.set("status", { ...queueStatus(), isStale: true });

/** Notes what a page says of the student. Whatever the journal does not explain needs a new queue. */
export function noteTotals({ reviews, calendar }) {
  const saved = (kind) => readJournal().filter((each) => each.saved && each.kind === kind).length;
  const expected = queueStatus().reviews + saved("review") - saved("undo");
  if (Number(reviews) !== expected || calendar !== kept.get("calendar")) markQueueStale();
  kept.set("calendar", calendar);
}

const contact = () => kept.get("contact") ?? { since: 0, offset: 0, owner: "" };

/** The time by the server's clock. The device's own may be wrong by any amount. */
export const serverTime = () => Date.now() + contact().offset;

/** Oldest first. Those that the server has acknowledged have `saved`, the time when it did. */
export const readJournal = () =>
  journal
    .names()
    .map((name) => journal.get(name))
    .filter(Boolean)
    .sort((one, other) => one.order - other.order);

export const unsent = () => readJournal().filter(({ saved }) => !saved);

export const randomKey = () =>
  [...crypto.getRandomValues(new Uint8Array(8))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export function addEntry(fields) {
  const { since, owner } = contact();
  const order = (readJournal().at(-1)?.order ?? 0) + 1;
  const name = randomKey();
  journal.set(name, {
    ...fields,
    name,
    order,
    owner,
    zone,
    since,
    at: serverTime(),
    made: Date.now(),
  });
  if (journal.unstored.size) addEventListener("beforeunload", warnOfLoss);
}

export function dropEntries(dropped) {
  for (const { name } of dropped) journal.remove(name);
}

/** Notes the server's reply to these entries. They stay until a queue takes account of them. */
export function acknowledge(sent, { now, owner, flashcards }) {
  noteContact(now, owner);
  const lastAbout = new Map(sent.map((entry) => [entry.flashcard, entry]));
  for (const entry of sent) {
    const queued =
      lastAbout.get(entry.flashcard) === entry ? flashcards[entry.flashcard] : undefined;
    journal.set(entry.name, { ...entry, saved: now, queued });
  }
}

/** Takes the server's queue. A null one means that the queue already held is still right. */
export function adoptQueue({ now, queue }) {
  const { stamp, deck, owner, reviews } = queue ?? queueStatus();
  if (queue) kept.set("queue", queue);
  // A queue that could not be stored must not be vouched for on the next page.
  if (kept.unstored.has("queue")) kept.remove("status");
  else kept.set("status", { stamp, deck, owner, reviews, checked: now });
  noteContact(now, owner);
  dropEntries(readJournal().filter(({ saved }) => saved < now));
}

function noteContact(now, owner) {
  kept.set("contact", { since: now, offset: now - Date.now(), owner });
}

function warnOfLoss(event) {
  if (unsent().some(({ name }) => journal.unstored.has(name))) event.preventDefault();
}
