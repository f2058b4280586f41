// Every flashcard's HTML. Where browsers allow it, a copy is kept for when there is no signal.

import { needsOf } from "../offline/needs.js";
import { tell } from "../offline/registration.js";
import { isCleared, Stored, storageName } from "../site/storage.js";
import { addresses } from "./addresses.js";
import { fetchJson } from "./requests.js";

const TIMEOUT_MS = 60_000;
const PATIENCE_MS = 3_000; // with an older deck to hand

const labels = new Stored("deck"); // what the copy is, so that a page need not read it to know
const openCache = () => window.caches?.open(storageName("deck")).catch(() => null);
const storedCopy = async () => (await openCache())?.match(addresses.deck, { ignoreVary: true });

let inMemory = null;
let downloading = null;

/** The deck at that revision or, if that cannot be had soon, the last one. Null if there is none. */
export async function loadDeck(revision) {
  inMemory ??= await keptDeck();
  if (inMemory?.revision === revision) return inMemory;
  const impatience = new Promise((resolve) => inMemory && setTimeout(resolve, PATIENCE_MS));
  await Promise.race([download(), impatience]);
  return inMemory;
}

/** The deck as it is on the device, without asking the server. */
export async function keptDeck() {
  const copy = await (await storedCopy())?.json();
  return copy ? indexed(copy) : inMemory;
}

/** Sees that the device has this revision, with its images and fonts. An older one leaves the device. */
export async function keepDeck(revision) {
  if (labels.get("copy")?.revision !== revision || !(await storedCopy())) await download();
  else await keepNeeds();
}

function download() {
  downloading ??= fetchJson(addresses.deck, { signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then(keep)
    .catch(() => {}) // the next page tries again
    .finally(() => {
      downloading = null;
    });
  return downloading;
}

async function keep(deck) {
  inMemory = indexed(deck);
  const cache = !isCleared && (await openCache());
  if (!cache) return;
  await cache.delete(addresses.deck); // first, in case there is no room for the new one
  await cache.put(addresses.deck, new Response(JSON.stringify(deck)));
  const html = deck.flashcards.map(({ front, back }) => front + back).join("");
  const statics = new URL(".", document.querySelector("link[rel=stylesheet]").href).pathname;
  const needs = needsOf(html, { statics, files: addresses.files });
  labels.set("copy", { revision: deck.revision, needs });
  keepNeeds();
}

const keepNeeds = () => tell({ keep: labels.get("copy")?.needs });

export const indexed = ({ revision, lectures, flashcards }) => ({
  revision,
  lectures: new Map(lectures),
  flashcards: new Map(flashcards.map((flashcard) => [flashcard.id, flashcard])),
});

/** A round's opening deck, with the HTML that it lacks taken from an older deck. */
export function filledIn(opening, older) {
  const flashcards = [...opening.flashcards].map(([id, own]) => [
    id,
    { ...older.flashcards.get(id), ...own },
  ]);
  return { ...opening, flashcards: new Map(flashcards) };
}
