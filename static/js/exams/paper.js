// Saves a paper's answers as they are typed, and keeps its clock.

import { onNews } from "../offline/registration.js";
import { showInExplorer } from "../practice/parts.js";
import { showNotice } from "../site/notices.js";
import { countDown, now, setClock } from "./clock.js";
import { holdQueries, showQueries } from "./queries.js";
import { hold, release, unsent } from "./unsent.js";

const PAUSE = 700; // ms of no typing before a save
const RETRY = 3000;
const PATIENCE = 15_000;
const OFFLINE = "No connection. Your answers are kept on this device until it returns.";
const NOT_HANDED_IN = "No connection, so not handed in. Your answers are kept: try again later.";
// In `was`, for a field whose saved value is in doubt: it differs from anything typed.
const UNKNOWN = "\0";

const form = document.getElementById("paper");
const saving = document.getElementById("paper-saving");
const trouble = document.getElementById("trouble");
const findings = document.getElementById("findings");
const questions = [...form.querySelectorAll(".exam-question:has([name^='was.'])")];
/** The hidden field with a question's answers as this page last knew them to be saved. */
const wasOf = (suffix) => form.elements[`was${suffix}`];

let timer;
let queue = Promise.resolve();
let isStale = unsent.size > 0; // whether to fetch the page again once everything is saved
let isLeaving = false;
let ifUnanswered = OFFLINE;

/** A question's answers by the names that the server keeps them under. */
function answersIn(entries, suffix) {
  const own = [...entries].filter(([name]) => name.startsWith("answer") && name.endsWith(suffix));
  return Object.fromEntries(own.map(([name, text]) => [name.slice(0, -suffix.length), text]));
}

function differences(one, other) {
  const text = (value = "") => value.replaceAll("\r\n", "\n").trim();
  return Object.keys({ ...one, ...other }).filter((name) => text(one[name]) !== text(other[name]));
}

function noteChange({ target }) {
  const question = target.closest(".exam-question");
  const suffix = question?.dataset.suffix;
  if (!suffix || !target.name?.startsWith("answer") || "over" in form.dataset) return;
  if (question.inert) return; // a chart's late reply would date the whole answer after the bell
  const answers = answersIn(new FormData(form), suffix);
  const was = JSON.parse(wasOf(suffix).value);
  const changed = differences(answers, was);
  if (!changed.length) return;
  for (const name of changed) was[name] = UNKNOWN;
  wasOf(suffix).value = JSON.stringify(was);
  const fields = Object.entries({ ...answers, was: wasOf(suffix).value, typed: now() });
  hold(suffix, Object.fromEntries(fields.map(([name, value]) => [name + suffix, value])));
  holdQueries(question);
  isStale = false;
  isLeaving = false; // they may have stopped the page from loading
  saving.textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
}

/** Sends whatever is unsent, one request at a time. Resolves to the paper's state, if it came. */
function save() {
  queue = queue.then(send);
  return queue;
}

async function send() {
  clearTimeout(timer);
  const sent = [...unsent];
  const state = await post(Object.assign({}, ...unsent.values()));
  if (!state?.answers) {
    showNotice(trouble, typeof state?.detail === "string" ? state.detail : ifUnanswered, "warn");
    if (saving && unsent.size) saving.textContent = "Not saved yet";
    clearTimeout(timer);
    timer = setTimeout(save, RETRY);
    return null;
  }
  for (const [suffix, fields] of sent) {
    if (release(suffix, fields) && wasOf(suffix)) {
      wasOf(suffix).value = JSON.stringify(answersIn(Object.entries(fields), suffix));
    }
  }
  show(state, sent.length > 0);
  return state;
}

function post(fields) {
  return fetch(form.action, {
    method: "POST",
    headers: { Accept: "application/json" },
    body: new URLSearchParams(fields),
    signal: AbortSignal.timeout(PATIENCE),
    keepalive: document.hidden,
  })
    .then((reply) => reply.json())
    .catch(() => null);
}

function show(state, hasSaved) {
  ifUnanswered = OFFLINE;
  showNotice(trouble, "");
  if (saving && hasSaved && !unsent.size) saving.textContent = "Saved";
  for (const [at, link] of form.querySelectorAll(".paper-bar a").entries()) {
    link.dataset.progress = state.progress[at];
    link.setAttribute("aria-label", `Question ${at + 1}, ${state.progress[at]}`);
  }
  if (isLeaving || unsent.size) return;
  for (const question of questions) showQueries(question, state.queries[question.dataset.position]);
  if (findings && hasSaved) findings.innerHTML = state.findings;
  if (state.late) location.replace(`${form.action}?late=true`);
  else if (isStale || !state.open) location.reload();
}

/** Another tab or device may have carried on meanwhile. */
async function catchUp() {
  const state = await save();
  if (!state || unsent.size || isLeaving) return;
  setClock(state.now);
  const isBehind = ({ dataset: { suffix, position } }) =>
    differences(state.answers[position], JSON.parse(wasOf(suffix).value)).length;
  if (questions.some(isBehind)) location.reload();
}

/** Shows what an earlier visit left unsent, in case it still cannot be sent. */
function restore(suffix, fields) {
  for (const field of form.querySelectorAll(`[name$="${suffix}"]:not(button)`)) {
    if (field.matches("[type=radio], [type=checkbox]")) {
      field.checked = fields[field.name] === field.value;
    } else field.value = fields[field.name] ?? "";
  }
  const tasks = form.querySelectorAll(`[data-suffix="${suffix}"] .problem-task`);
  for (const task of tasks) showInExplorer(task);
}

function isTouched(field) {
  if (field.options) return [...field.options].some((one) => one.selected !== one.defaultSelected);
  return field.value !== field.defaultValue || field.checked !== field.defaultChecked;
}

function ring() {
  for (const question of questions) question.inert = true;
  isStale = true;
  save();
}

form.addEventListener("input", noteChange);
form.addEventListener("submit", async (event) => {
  if (isLeaving || event.target !== form) return;
  event.preventDefault();
  const { submitter } = event;
  const leaves = submitter?.value !== "save" || "over" in form.dataset;
  if (leaves) ifUnanswered = NOT_HANDED_IN;
  // Posting the form with no connection would put the browser's error page in its place.
  if ((await save()) && leaves && !isLeaving) {
    isLeaving = true;
    form.requestSubmit(submitter);
  }
});
onNews(({ isUnsent }) => {
  if (isUnsent) isLeaving = false;
});
addEventListener("online", save);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", () => {
  if (isLeaving) return;
  if (!document.hidden) catchUp();
  else if (unsent.size) save();
});

setClock(Number(form.dataset.now));
// On a slow connection, the student may have begun before this script arrived.
const begun = [...form.querySelectorAll("[name^=answer]:not(button)")].filter(isTouched);
for (const [suffix, fields] of unsent) restore(suffix, fields);
for (const target of begun) noteChange({ target });
if (unsent.size) save();
if (form.dataset.deadline) {
  countDown(form.querySelector("[role=timer]"), Number(form.dataset.deadline), ring);
}
