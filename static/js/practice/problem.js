// Marks problems without leaving the page. The forms work without this, by loading a new one.

import "./reading.js";
import { showFailure, swapParts } from "./swap.js";

const PATIENCE = 15000;
const NO_REPLY =
  "The server could not be reached. Your answer is still here: check your connection and try again.";

/** The forms that the student has used, by id, to carry on from when a lecture is edited. */
const used = new Map();
let lastFocused;

async function exchange(form, address, options) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const sent = form.elements.answer?.value;
  try {
    const response = await fetch(address, {
      ...options,
      headers: { "HX-Request-Type": "partial" },
      signal: AbortSignal.timeout(PATIENCE),
    });
    const reply = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = reply.querySelector("form.problem");
    if (!fresh) return showFailure(form, reply.querySelector(".notice")?.textContent ?? NO_REPLY);
    swapParts(form, fresh, sent);
    if (!form.elements.in_lesson) history.replaceState(null, "", form.dataset.address);
  } catch {
    showFailure(form, NO_REPLY);
  } finally {
    form.ariaBusy = null;
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".problem")) return;
  event.preventDefault();
  used.set(form.id, form);
  const body = new URLSearchParams(new FormData(form, event.submitter));
  exchange(form, form.action, { method: "POST", body });
});

document.addEventListener("focusin", ({ target }) => {
  lastFocused = target;
  if (target.form?.matches(".problem")) used.set(target.form.id, target.form);
});

// An edited problem arrives unanswered. The server says whether what was on screen still holds.
document.addEventListener("contentchange", () => {
  for (const [id, old] of used) {
    const form = document.getElementById(id);
    if (!form || form === old) continue;
    used.set(id, form);
    const typed = old.elements.answer?.value ?? "";
    const number = form.querySelector(".problem-number");
    if (number && old.querySelector(".problem-number")) number.value = typed;
    if (old.contains(lastFocused) && document.activeElement === document.body) {
      document.getElementById(lastFocused.id)?.focus({ preventScroll: true });
    }
    const address = new URL(old.dataset.address, location.href);
    if (!typed && old.dataset.address === form.dataset.address) continue;
    address.searchParams.set("answer", typed);
    address.searchParams.set("in_lesson", "true");
    exchange(form, address);
  }
});
