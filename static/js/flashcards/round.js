// A round of flashcards. Every control is a plain form; this sends them without leaving the page.

import { bindKeys } from "./keys.js";
import { ask, flush, outbox, post, waiting } from "./outbox.js";
import { adopt, countIn, following, inHand, isRevealed, moveOn, reveal } from "./stage.js";

const SLOW_MS = 1000;
const DOUBLE_CLICK_MS = 400;

const round = document.querySelector(".round");
const { url } = round.dataset;
const unsaved = () => waiting.filter((grade) => grade.url === `${url}/grades`);

// Counts what the student has done, so that a reply overtaken by it can be told and dropped.
let actions = 0;
let slow;
let clickedAt = 0;

function say(sentence, tone = "warn") {
  const trouble = document.querySelector("#trouble");
  if (trouble.textContent === sentence) return;
  const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}` });
  notice.textContent = sentence;
  trouble.replaceChildren(...(sentence ? [notice] : []));
}

function sayKept(cause) {
  const count = unsaved().length;
  if (!count) return;
  countIn();
  const kept = count === 1 ? "1 grade is" : `${count} grades are`;
  say(`${cause} ${kept} kept on this device, and will be saved as soon as possible.`);
}

async function refresh() {
  const before = actions;
  // With no connection the page stays as it is, and the next grade will say so.
  const reply = !unsaved().length && (await ask(url).catch(() => null));
  if (reply && before === actions) adopt(reply, { keep: true });
}

function grade(form, button) {
  actions += 1;
  const fields = Object.fromEntries(new FormData(form));
  post(`${url}/grades`, { ...fields, grade: button.value, following: following() });
  moveOn(unsaved());
  // A score that moves means a grade that is stored, unless the page says otherwise.
  clearTimeout(slow);
  slow = setTimeout(sayKept, SLOW_MS, "The connection is slow.");
}

async function undo() {
  await flush();
  const form = round.querySelector(".undo");
  if (unsaved().length) return say("Undo has to wait for the server. Your grades are kept.");
  if (!form.elements.review.value) return;
  actions += 1;
  try {
    adopt(await ask(form.action, new FormData(form)), { keep: false });
    say("");
  } catch ({ sentence }) {
    say(sentence ?? "The server cannot be reached, so that may not have been undone.", "bad");
  }
}

outbox.addEventListener("saved", ({ detail: { grade, reply } }) => {
  if (unsaved().length || grade.url !== `${url}/grades`) return;
  adopt(reply, { keep: true });
  say("");
});
outbox.addEventListener("stalled", ({ detail }) => {
  clearTimeout(slow);
  sayKept(detail.sentence ?? "The server cannot be reached.");
});
outbox.addEventListener("refused", ({ detail }) => {
  say(`A grade could not be saved. ${detail.sentence ?? ""}`, "bad");
  refresh();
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
  const onCard = inHand()?.contains(event.target) && !event.target.closest("a, button");
  if (onCard && !isRevealed() && getSelection().isCollapsed) reveal();
});

bindKeys(undo);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
history.replaceState(null, "", url);

moveOn(unsaved());
flush();
