// A round's buttons, and Anki's keys: Space shows the answer, 1 to 4 grade it, and Space again means Good.

import { currentFlashcard, isRevealed, reveal } from "./stage.js";

const DOUBLE_CLICK_MS = 400;
const DOUBLE_TAP_PX = 30;

export function bindControls(round, { grade, undo, skip, startNext }) {
  round.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.closest(".finished")) return startNext(event);
    event.preventDefault();
    if (form.matches(".reveal")) reveal();
    else if (form.matches(".grades")) grade(Number(submitter.value));
    else if (form.matches(".undo")) undo();
    else skip(submitter.value);
  });

  ignoreDoubleClicks(round.parentElement);
  round.addEventListener("click", (event) => {
    if (event.defaultPrevented) return;
    const onCard = currentFlashcard()?.contains(event.target) && !event.target.closest("a, button");
    if (onCard && !isRevealed() && getSelection().isCollapsed) reveal();
  });

  document.addEventListener("keydown", (event) => {
    const act = !round.hidden && actionFor(event, undo);
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
}

/** The second half of a double click would land on whatever had replaced its button. */
function ignoreDoubleClicks(within) {
  let [last, isTouch] = [null, false];
  within.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  const ignoreSecond = (event) => {
    const isSoon = event.timeStamp - last?.timeStamp < DOUBLE_CLICK_MS;
    // Not every phone counts taps in `detail`.
    const isNear = Math.hypot(event.x - last?.x, event.y - last?.y) < DOUBLE_TAP_PX;
    if (isSoon && (event.detail > 1 || (isTouch && isNear))) event.preventDefault();
    else last = event;
  };
  within.addEventListener("click", ignoreSecond, { capture: true });
}

function actionFor({ key, code, target, ctrlKey, metaKey, altKey, shiftKey }, undo) {
  if (target.closest("input, textarea, select, .bar, .drawer") || altKey) return null;
  if (ctrlKey || metaKey) return key === "z" && !shiftKey ? undo : null;
  if (key.toLowerCase() === "u") return undo;
  if (!currentFlashcard()) return null;
  if (key === " " || key === "Enter") {
    const pressesControl = target.closest(key === " " ? "button, summary" : "a, button, summary");
    if (pressesControl) return null;
    return isRevealed() ? grading("3") : reveal;
  }
  // By position too: on some keyboards the digits need Shift.
  const digit = /^[1-4]$/.exec(key)?.[0] ?? /^Digit([1-4])$/.exec(code)?.[1];
  return digit && isRevealed() ? grading(digit) : null;
}

function grading(grade) {
  const button = currentFlashcard().querySelector(`.grades button[value="${grade}"]`);
  return button && (() => button.form.requestSubmit(button));
}
