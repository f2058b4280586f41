// Brings back the work on a problem after Back, a reload or an edit. It never submits anything,
// so nothing can count twice.

import { restoreFolds } from "../lesson/folds.js";
import { forget, isReturn, recall, remember } from "../site/memory.js";
import { announce } from "./parts.js";

const resumed = new WeakSet();

const isInLesson = (form) => Boolean(form.elements.in_lesson);
const isTicked = (box) => box.type === "radio" || box.type === "checkbox";
const isTyped = (box) => box.type === "text" || box.type === "textarea";
const isSlider = (box) => "parameter" in box.dataset;
/** Changes when the problem is edited, or the site upgraded. */
const versionOf = (form) => `${form.dataset.keep} ${form.dataset.build}`;

const boxesOf = (form) => [
  ...form.querySelectorAll("[name^=answer]:not(button, [type=hidden], [readonly], :disabled)"),
];

/** What is in each box that can still be changed, by its name. */
function answersIn(form) {
  const data = new FormData(form);
  return Object.fromEntries(boxesOf(form).map(({ name }) => [name, data.get(name) ?? ""]));
}

function keep(form) {
  remember(form.id, {
    version: versionOf(form),
    address: form.dataset.address,
    answers: answersIn(form),
    query: location.search,
  });
}

/** Keeps the server's reply too, since the lecture's own copy of the problem is always blank. */
export function keepReply(form, html) {
  if (isInLesson(form)) remember(`${form.id} reply`, html);
  keep(form);
}

document.addEventListener("input", ({ target: { form } }) => resumed.has(form) && keep(form));

/** Sets up each problem that is new to the page, as it was left. */
export function resumeProblems() {
  for (const form of document.querySelectorAll("form.problem")) {
    if (resumed.has(form) || !form.isConnected) continue;
    // On its own page the address says which numbers are shown, and a link starts afresh.
    const left = recall(form.id);
    if (left && (isInLesson(form) || (isReturn && left.query === location.search))) {
      resume(form, left);
    } else {
      forget(form.id);
      forget(`${form.id} reply`);
      setUp(form);
    }
  }
}

function setUp(form) {
  resumed.add(form);
  htmx.process(form);
}

function resume(served, { version, address, answers }) {
  const form = lastReply(served) ?? served;
  if (form !== served) served.replaceWith(form);
  setUp(form);
  restoreFolds(form);

  const isCurrent = version === versionOf(form) && address === form.dataset.address;
  const differing = boxesOf(form).filter((box) => differs(box, answers[box.name]));
  // After an edit, a choice's position may point at something else.
  const filled = differing.filter((box) => !isSlider(box) && (isCurrent || isTyped(box)));
  for (const box of filled) fill(box, answers[box.name]);
  if (isCurrent && filled.length === differing.length) {
    for (const box of filled) announce(box);
  } else {
    askServer(form, address, answers);
  }
  if (form !== served) document.dispatchEvent(new Event("contentchange"));
}

/** Only the server can say what still holds after an edit, or set a task's chart. */
function askServer(form, address, answers) {
  // Without its id, the chart is replaced by the reply's, rather than left as it is.
  for (const chart of form.querySelectorAll(".problem-task > .problem-explorer")) chart.id = "";
  const shown = Object.fromEntries(new URL(address, location.href).searchParams);
  htmx.ajax("GET", form.action, { source: form, values: { ...shown, ...answers } });
}

/** The form as the server last sent it, unless the problem has changed since. */
function lastReply(served) {
  const reply = document.createElement("template");
  reply.innerHTML = recall(`${served.id} reply`) ?? "";
  const form = reply.content.querySelector("form.problem");
  return form && versionOf(form) === versionOf(served) ? document.adoptNode(form) : null;
}

function differs(box, answer) {
  if (answer === undefined) return false;
  return isTicked(box) ? box.checked !== (box.value === answer) : box.value !== answer;
}

function fill(box, answer) {
  if (isTicked(box)) box.checked = box.value === answer;
  else box.value = answer;
}
