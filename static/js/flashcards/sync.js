// Sends the journal to the server, and fetches the queue. An entry is stored before it is sent and
// sent until it is answered, so it outlives a lost reply or a reload. The server counts it once.

import { addresses } from "./addresses.js";
import {
  acknowledge,
  adoptQueue,
  dropEntries,
  markQueueStale,
  queueStatus,
  unsent,
} from "./device.js";
import { sendOldGrades } from "./old-grades.js";
import { fetchJson } from "./requests.js";
import { zone } from "./zone.js";

const MOST_ENTRIES = 100; // that the server takes at once
const LONGEST_PAUSE_MS = 8_000;
const [NOT_THEIRS, UNREADABLE] = [409, 422];

/** Fires `saved` and `refused` as entries leave, `stalled` when they cannot, and `refreshed`. */
export const sync = new EventTarget();

let sending = null;
let pause = 0;
let retry;
let isStalled = "offline" in document.documentElement.dataset;

export const isReachable = () => navigator.onLine && !isStalled;

/** Resolves once everything has been sent, or sending has failed for now. */
export function flush() {
  clearTimeout(retry);
  sending ??= sendAll()
    .catch(stall)
    .finally(() => {
      sending = null;
    });
  return sending;
}

/** Asks for the queue, with the round of that key in it. Resolves to whether the server answered. */
export async function refresh(round = "") {
  const { stamp = "", checked } = queueStatus();
  const query = new URLSearchParams({ zone, round, have: stamp });
  const reply = await fetchJson(`${addresses.queue}?${query}`).catch(() => null);
  isStalled = !reply;
  if (!reply) return false;
  const latest = queueStatus().checked;
  const isOvertaken = latest !== checked && (!reply.queue || latest > reply.now); // by another tab
  if (!isOvertaken) adoptQueue(reply);
  announce("refreshed");
  return true;
}

async function sendAll() {
  const old = await sendOldGrades();
  if (old) {
    markQueueStale();
    announce("saved", { entries: [], old });
  }
  let most = MOST_ENTRIES;
  for (let waiting = unsent(); waiting.length; waiting = unsent()) {
    const batch = waiting.filter(({ owner }) => owner === waiting[0].owner).slice(0, most);
    try {
      await send(batch);
    } catch (error) {
      if (error.status === UNREADABLE && batch.length > 1)
        most = 1; // to find the one at fault
      else if ([NOT_THEIRS, UNREADABLE].includes(error.status)) giveUp(batch, error);
      else throw error;
    }
  }
}

async function send(batch) {
  const entries = batch.map(({ name, order, owner, made, steps, ...entry }) => ({
    ...entry,
    age: Date.now() - made,
  }));
  const reply = await fetchJson(addresses.journal, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ owner: batch[0].owner, entries }),
  });
  acknowledge(batch, reply);
  [pause, isStalled] = [0, false];
  announce("saved", { entries: batch, deck: reply.deck, refused: reply.refused });
}

function giveUp(batch, { sentence }) {
  dropEntries(batch);
  markQueueStale();
  announce("refused", { entries: batch, sentence });
}

function stall(error) {
  isStalled = true;
  pause = Math.min(LONGEST_PAUSE_MS, pause * 1.5 + 500);
  retry = setTimeout(flush, pause);
  announce("stalled", error);
}

function announce(type, detail) {
  sync.dispatchEvent(new CustomEvent(type, { detail }));
}
