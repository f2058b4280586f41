// What problems need beyond their htmx attributes: an address, explorers, and surviving an edit.

import "../site/fragments.js";

/** The forms that the student has used, by id, to carry on from when a lecture is edited. */
const used = new Map();
let lastFocused;

htmx.on("htmx:after:swap", ({ target: form }) => {
  if (!form.matches?.(".problem")) return;
  used.set(form.id, form);
  if (!form.elements.in_lesson) history.replaceState(null, "", form.dataset.address);
  form.querySelector(".problem-feedback > *")?.scrollIntoView({ block: "nearest" });
});

htmx.on("input", ({ target }) => {
  if (!target.matches(".problem-number")) return;
  // The last verdict was on other text.
  target.classList.remove("bad");
  target.removeAttribute("aria-invalid");
});

htmx.on("htmx:finally:request", ({ detail: { ctx } }) => {
  const { target, status } = ctx;
  // So was the last reading, if the new one has not come.
  if (target.matches(".problem-reading") && status !== "swapped") {
    target.textContent = target.dataset.unread;
  }
});

htmx.on("focusin", ({ target }) => {
  lastFocused = target;
  if (target.form?.matches(".problem")) used.set(target.form.id, target.form);
});

htmx.on("htmx:before:swap", ({ detail: { ctx } }) => {
  // After a swap every input returns to its default, which must not move an explorer's sliders.
  for (const input of ctx.target.querySelectorAll(".problem-explorer input")) {
    Object.assign(input, { defaultValue: input.value, defaultChecked: input.checked });
  }
});

/** Puts each explorer that is inside a problem in place of its link. */
function unpackExplorers() {
  const packed = document.querySelectorAll(".problem-explorer > template");
  for (const { parentNode: place, content } of packed) {
    place.replaceChildren(content);
    place.addEventListener("submit", (event) => event.stopPropagation());
  }
  if (packed.length) document.dispatchEvent(new Event("contentchange"));
}

unpackExplorers();

htmx.on("contentchange", () => {
  unpackExplorers();
  for (const form of document.querySelectorAll(".problem:not([data-htmx-powered])")) {
    htmx.process(form);
    if (used.has(form.id)) carryOn(used.get(form.id), form);
  }
});

/** An edited problem arrives unanswered. The server says whether what was on screen still holds. */
function carryOn(old, form) {
  used.set(form.id, form);
  const answer = old.elements.answer?.value ?? "";
  const number = form.querySelector(".problem-number");
  if (number && old.querySelector(".problem-number")) number.value = answer;
  if (old.contains(lastFocused) && document.activeElement === document.body) {
    document.getElementById(lastFocused.id)?.focus({ preventScroll: true });
  }
  if (!answer && old.dataset.address === form.dataset.address) return;
  const shown = Object.fromEntries(new URL(old.dataset.address, location.href).searchParams);
  htmx.ajax("GET", form.action, { source: form, values: { ...shown, answer } });
}
