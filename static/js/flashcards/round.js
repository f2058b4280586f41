// A round of flashcards. Grades go by the outbox and the rest by htmx, which swaps every reply in.

import "../site/fragments.js";
import { showNotice } from "../site/notices.js";
import { bindKeys } from "./keys.js";
import { flush, outbox, post, waiting } from "./outbox.js";
import {
  addUncountedToScore,
  afterSwap,
  currentFlashcard,
  currentId,
  isRevealed,
  nextId,
  reveal,
  skipGraded,
} from "./stage.js";

const SLOW_MS = 1000;
const DOUBLE_CLICK_MS = 400;

const round = document.querySelector(".round");
const table = document.querySelector("#table");
const { url, grades } = round.dataset;
const unsaved = () => waiting.filter((grade) => grade.url === grades);
const say = (sentence, tone) => showNotice(document.querySelector("#trouble"), sentence, tone);

let slow;
let clickedAt = 0;

function sayKept(cause) {
  const count = unsaved().length;
  if (!count) return;
  addUncountedToScore();
  const kept = count === 1 ? "1 grade is" : `${count} grades are`;
  say(`${cause} ${kept} kept on this device, and will be saved as soon as possible.`, "warn");
}

/** Fetches the round's state again. A failure is silent, as the next grade will report it. */
function refresh() {
  if (!unsaved().length) htmx.ajax("GET", url, { source: round, values: { first: currentId() } });
}

/** Cancels a refresh under way, whose reply would be older than what the student has just done. */
const abortRefresh = () => htmx.trigger(round, "htmx:abort");

function grade(form, button) {
  abortRefresh();
  const fields = Object.fromEntries(new FormData(form));
  post(grades, { ...fields, grade: button.value, following: nextId() });
  skipGraded(unsaved());
  // The score waits for the server. If that is slow, it moves anyway, with a notice to say so.
  clearTimeout(slow);
  slow = setTimeout(sayKept, SLOW_MS, "The connection is slow.");
}

async function undo() {
  await flush();
  if (unsaved().length)
    return say("Undo has to wait for the server. Your grades are kept.", "warn");
  const form = round.querySelector(".undo");
  if (!form.elements.review.value) return;
  abortRefresh();
  htmx.ajax("POST", form.action, { source: form });
}

outbox.addEventListener("saved", ({ detail: { grade, text } }) => {
  if (unsaved().length || grade.url !== grades) return;
  say("");
  // The reply starts with the flashcard that was next when grading. A reload may have changed that.
  if (currentFlashcard() && grade.fields.following !== currentId()) refresh();
  else htmx.swap({ text, sourceElement: round, target: table, swap: "outerMorph" });
});
outbox.addEventListener("stalled", ({ detail }) => {
  clearTimeout(slow);
  sayKept(detail.sentence ?? "The server cannot be reached.");
});
outbox.addEventListener("refused", ({ detail }) => {
  say(`A grade could not be saved. ${detail.sentence ?? ""}`, "bad");
  refresh();
});

round.addEventListener("htmx:after:swap", ({ target }) => {
  afterSwap(unsaved());
  if (target !== round) say("");
});

round.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches(".reveal, .grades, .undo")) return;
  event.preventDefault();
  if (form.matches(".reveal")) reveal();
  else if (form.matches(".grades")) grade(form, submitter);
  else undo();
});

round.addEventListener("click", (event) => {
  // The second half of a double click would land on whatever had replaced its button.
  if (event.detail > 1 && event.timeStamp - clickedAt < DOUBLE_CLICK_MS) {
    return event.preventDefault();
  }
  clickedAt = event.timeStamp;
  const onCard = currentFlashcard()?.contains(event.target) && !event.target.closest("a, button");
  if (onCard && !isRevealed() && getSelection().isCollapsed) reveal();
});

bindKeys(undo);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
history.replaceState(null, "", url);

skipGraded(unsaved());
