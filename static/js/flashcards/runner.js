// Runs a round from what is on the device, with a signal or without. Nothing waits for the server.

import { addresses } from "./addresses.js";
import { filled } from "./blanks.js";
import { bindControls } from "./controls.js";
import { filledIn, keptDeck, loadDeck } from "./deck.js";
import { addEntry, heldQueue, randomKey, readJournal, serverTime, unsent } from "./device.js";
import { finishedScreen, sourceOf } from "./finished.js";
import { nameOf, showHead, showScore } from "./score.js";
import * as stage from "./stage.js";
import { AGAIN, Standing } from "./standing.js";
import { noteEntry, statusRegion } from "./status.js";
import { missedIn, newRound, stepsLeft } from "./steps.js";
import { flush, isReachable, refresh, sync } from "./sync.js";

const MOST_SAVED_ENTRIES = 200; // before a new queue takes their place
const RETRY_MS = 4_000;

const element = document.querySelector(".round");
const putOff = new Set(); // problems that came up with no connection

let key = null;
let deck = null;
let timesGraded = 0; // of the flashcard in hand, in this round, when it came up
let retry;

/** Where the student stands now. Null until the device has a queue and a deck. */
export function standingNow() {
  const queue = heldQueue();
  return queue && deck && new Standing(queue, deck, readJournal(), serverTime());
}

/** Reads the device's deck. One that the queue has outdated is replaced first, if it can be. */
export async function prepare() {
  const queue = heldQueue();
  const loaded = await (queue && isReachable() ? loadDeck(queue.deck) : keptDeck());
  if (!loaded) return;
  // An outdated deck may lack the round's flashcards, which its page has listed.
  const isOpening = deck?.revision === null;
  deck = isOpening && loaded.revision !== queue?.deck ? filledIn(deck, loaded) : loaded;
}

/** Shows the round with that key, or with null puts it away. */
export function run(roundKey, openingDeck = null) {
  deck ??= openingDeck;
  if (key) stage.clearStage();
  key = roundKey;
  element.hidden = !key;
  putOff.clear();
  if (!key) return;
  element.append(statusRegion);
  timesGraded = gradesOf(roundNow(), stage.currentStep());
  // The server chose the first flashcard without knowing of any grades that are still here.
  render({ first: unsent().length ? null : stage.currentStep() });
}

/** Starts a round on the device, from the fields of a form that would ask the server for one. */
export function start(fields) {
  const [lecture, parent] = ["lecture", "parent"].map((name) => fields.get(name) ?? "");
  const asked = ["retry", "review", "drill", "today"].find((mode) => mode === fields.get("mode"));
  const { mode, steps } = newRound(standingNow(), { mode: asked ?? "shuffle", lecture, parent });
  const [round, flashcards] = [randomKey(), ["drill", "today"].includes(mode) ? steps : []];
  record({ kind: "start", round, mode, lecture, parent, flashcards, steps });
  return round;
}

/** The fields that a `submit` event would send. */
export const fieldsOf = ({ target, submitter }) =>
  new Map([...new FormData(target), [submitter.name, submitter.value]]);

/** The address of a round that the server may not have heard of yet. */
export const addressOf = (round) => `${addresses.offline}?${new URLSearchParams({ round })}`;

/** Brings the queue and the deck up to date, if the server can be reached. */
export async function catchUp() {
  clearTimeout(retry);
  await flush();
  const isCurrent = !unsent().length && (await refresh(key ?? ""));
  if (isCurrent) await prepare();
  render({ isCurrent });
}

/** `first` names the step to show, if it is still to come. */
export function render({ first = stage.currentStep(), isCurrent = false } = {}) {
  clearTimeout(retry);
  if (!key) return;
  const standing = standingNow();
  const round = standing?.rounds.get(key);
  if (!round) return wait(Boolean(standing) && isCurrent);
  const steps = inOrder(stepsLeft(standing, round), round, first);
  const done = round.grades.length + round.passed + putOff.size;
  showHead(nameOf(standing, round));
  showScore(round, done, steps.length);
  showRemarks(round, steps.length);
  const [step] = steps;
  const needed = step ? [step] : [...missedIn(round)];
  if (needed.some(lacksHtml)) {
    if (stage.currentStep() !== "waiting") stage.clearStage();
    wait(false);
  } else if (!step) stage.present(`finished ${done}`, () => finishedScreen(standing, round, done));
  else if (step.problem) stage.presentProblem(step, addresses.round + key);
  else {
    if (step !== stage.currentStep()) timesGraded = gradesOf(round, step);
    stage.presentFlashcard(standing, round, step);
  }
}

function inOrder(all, round, first) {
  const steps = all.filter(({ problem }) => !putOff.has(problem));
  while (steps[0]?.problem && !isReachable()) putOff.add(steps.shift().problem);
  const kept = steps.findIndex((step) => stage.nameOfStep(step) === first);
  // Never twice running, if there is any other.
  const isRepeat = steps.length > 1 && steps[0] === round.grades.at(-1)?.flashcard;
  return [...steps.splice(kept < 0 ? Number(isRepeat) : kept, 1), ...steps];
}

function showRemarks({ grades }, left) {
  const last = grades.at(-1);
  const missed = left && last?.grade === AGAIN && deck.flashcards.get(last.flashcard);
  const remarks = [missed?.front && filled("missed", sourceOf(missed))];
  if (putOff.size)
    remarks.push(filled("put-off", { count: putOff.size, isOne: putOff.size === 1 }));
  const [region, fresh] = [document.querySelector("#missed"), document.createElement("div")];
  fresh.append(...remarks.filter(Boolean));
  if (fresh.innerHTML !== region.innerHTML) region.replaceChildren(...fresh.childNodes);
}

const lacksHtml = (id) => deck.flashcards.has(id) && !deck.flashcards.get(id).front;

function wait(isGone) {
  if (stage.isEmpty() || isGone) {
    stage.present(isGone ? "gone" : "waiting", () => filled("waiting", { isGone }));
  }
  if (!isGone) retry = setTimeout(catchUp, RETRY_MS);
}

const roundNow = () => standingNow()?.rounds.get(key);

const gradesOf = (round, id) => round?.grades.filter((each) => each.flashcard === id).length ?? 0;

function record(entry) {
  addEntry({ round: key, ...entry });
  noteEntry();
  flush();
}

function grade(value) {
  const flashcard = stage.currentStep();
  // Another tab may have graded this very showing.
  if (gradesOf(roundNow(), flashcard) <= timesGraded) {
    record({ kind: "review", key: `${key}.${randomKey()}`, flashcard, grade: value });
  }
  stage.clearStage();
  render();
}

function undo() {
  const last = roundNow()?.grades.at(-1);
  if (!last) return;
  record({ kind: "undo", review: last.key, flashcard: last.flashcard });
  stage.clearStage();
  render({ first: last.flashcard });
}

function skip(problem) {
  record({ kind: "skip", problem });
  render();
}

/** The server starts a round if it can, as only it can add problems. */
export const canServerStart = () => isReachable() && !unsent().length;

function startNext(event) {
  if (canServerStart() || !standingNow()) return;
  event.preventDefault();
  const round = start(fieldsOf(event));
  history.replaceState(null, "", addressOf(round));
  run(round);
}

bindControls(element, { grade, undo, skip, startNext });

sync.addEventListener("stalled", () => render());
sync.addEventListener("refused", catchUp);
sync.addEventListener("saved", ({ detail }) => {
  if (!key) return;
  render();
  if (unsent().length) return;
  // Old grades are not in the journal, so only a new queue shows them.
  if (detail.old) catchUp();
  else if (!deck?.revision) prepare().then(() => render());
  else if (detail.deck !== deck.revision || needsNewQueue()) catchUp();
});

/** Whether the round is over, the flashcard in hand has no intervals, or the journal is long. */
function needsNewQueue() {
  const isOver = stage.currentStep()?.startsWith("finished ");
  return isOver || stage.lacksIntervals() || readJournal().length > MOST_SAVED_ENTRIES;
}

const catchUpIfRunning = () => key && !document.hidden && catchUp();
addEventListener("online", catchUpIfRunning);
addEventListener("offline", () => render());
addEventListener("pageshow", ({ persisted }) => persisted && catchUpIfRunning());
document.addEventListener("visibilitychange", catchUpIfRunning);
document.addEventListener("reconnect", catchUpIfRunning);
document.addEventListener("coursechange", catchUpIfRunning);
