// On every page: sends what is waiting, and keeps the device ready for rounds without a signal.

import "./status.js";
import { canSave } from "../offline/registration.js";
import { isCleared } from "../site/storage.js";
import { addresses } from "./addresses.js";
import { keepDeck } from "./deck.js";
import {
  markQueueStale,
  noteTotals,
  queueStatus,
  readJournal,
  serverTime,
  unsent,
} from "./device.js";
import { flush, refresh, sync } from "./sync.js";

const FRESH_MS = 15 * 60_000; // for how long grades on another device may go unnoticed
const POCKET_MS = 500; // a page that is being left is hidden too, but does not last this long

const isInRound = () => document.querySelector(".round:not([hidden])"); // it refreshes by itself

let isCatchingUp = false;

function isStale() {
  const { checked = 0, isStale } = queueStatus();
  return isStale || Math.abs(serverTime() - checked) > FRESH_MS;
}

async function sendAndFetch() {
  await flush();
  // Over plain http no page loads without a signal, and a round's own page brings the queue.
  if (!canSave || isCleared || isInRound() || unsent().length) return;
  if (isStale() && !(await refresh())) return;
  await keepDeck(queueStatus().deck);
}

function catchUp() {
  if (isCatchingUp) return;
  isCatchingUp = true;
  sendAndFetch().finally(() => {
    isCatchingUp = false;
  });
}

function distrust() {
  markQueueStale();
  catchUp();
}

/** The journal says when its flashcards are next due, but only a new queue has their intervals. */
function prepareForPocket() {
  if (document.hidden && readJournal().length) distrust();
}

addEventListener("online", distrust);
document.addEventListener("reconnect", distrust);
document.addEventListener("coursechange", distrust);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) setTimeout(prepareForPocket, POCKET_MS);
  else catchUp();
});
sync.addEventListener("saved", catchUp);

// Choosing an exam, importing and joining all change the queue.
if (addresses.settings.some((path) => location.pathname.startsWith(path))) {
  document.addEventListener("submit", markQueueStale);
  document.addEventListener("contentchange", distrust); // a form was answered in place
}

const totals = document.querySelector("[data-reviews]");
if (totals) noteTotals(totals.dataset);

flush();
if (document.readyState === "complete") catchUp();
else addEventListener("load", catchUp);
