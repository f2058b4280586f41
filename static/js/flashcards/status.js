// Tells the student how many grades are waiting, and then that they were saved.

import { showNotice } from "../site/notices.js";
import { Stored } from "../site/storage.js";
import { readJournal, unsent } from "./device.js";
import { sync } from "./sync.js";

const SLOW_MS = 2_000;

/** It starts at the top of the page. A round moves it to where it shifts nothing. */
export const statusRegion = Object.assign(document.createElement("div"), { id: "saving" });
statusRegion.setAttribute("role", "status");
statusRegion.className = "no-print";
document.querySelector("main").prepend(statusRegion);

const carried = new Stored("saving", "sessionStorage");
const say = (sentence, tone) => showNotice(statusRegion, sentence, tone);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

let cause = ""; // why grades are waiting, once that has been said
let waiting = new Set(); // the names of the entries that it was said of
let savedLate = 0;
let slow;

/** To be called after each new entry. Grades that are saved at once need no word. */
export function noteEntry() {
  if (cause) return sayWaiting(cause);
  savedLate = 0;
  say("");
  clearTimeout(slow);
  slow = setTimeout(sayWaiting, SLOW_MS, "The connection is slow.");
}

/** Has the next page say again that grades were saved, as this one is about to be reloaded. */
export const carryOver = () => carried.set("late", savedLate);

function gradesIn(entries) {
  const undone = new Set(entries.map(({ review }) => review));
  return entries.filter(({ kind, key }) => kind === "review" && !undone.has(key)).length;
}

function sayWaiting(why) {
  const count = gradesIn(unsent());
  waiting = new Set(unsent().map(({ name }) => name));
  cause = count ? why : "";
  if (!count) return say("");
  const kept = `${counted(count, "grade")} ${count === 1 ? "is" : "are"} kept on this device`;
  say(`${why} ${kept}, and will be saved as soon as possible.`, "warn");
}

function saySaved() {
  const were = savedLate === 1 ? "was waiting is" : "were waiting are";
  say(savedLate ? `${counted(savedLate, "grade")} that ${were} now saved.` : "", "good");
}

function sayLost(count, sentence = "") {
  cause = "";
  if (count) say(`${counted(count, "grade")} could not be saved. ${sentence}`, "bad");
}

sync.addEventListener("stalled", ({ detail }) => {
  clearTimeout(slow);
  sayWaiting(detail.sentence ?? "The server cannot be reached.");
});

sync.addEventListener("saved", ({ detail: { entries, old = 0, refused } }) => {
  const late = cause ? entries : entries.filter(({ made }) => made < performance.timeOrigin);
  savedLate += old + gradesIn(late);
  for (const { name } of entries) waiting.delete(name);
  if (refused) return sayLost(refused, "The course has no such flashcard.");
  if (unsent().length) return;
  clearTimeout(slow);
  if (cause || savedLate) saySaved();
  cause = "";
});

sync.addEventListener("refused", ({ detail }) =>
  sayLost(gradesIn(detail.entries), detail.sentence),
);

// Another tab may have sent them.
addEventListener("storage", () => {
  if (!cause) return;
  savedLate += gradesIn(readJournal().filter(({ name, saved }) => saved && waiting.has(name)));
  sayWaiting(cause);
  if (!cause) saySaved();
});

savedLate = carried.get("late") ?? 0;
carried.remove("late");
saySaved();
