// What problems need beyond their htmx attributes: an address, and surviving an edit.

import "../site/fragments.js";
import "./parts.js";

/** The forms that the student has used, by id, to carry on from when a lecture is edited. */
const used = new Map();
let lastFocused;
let lastPart; // the id of the part that was last worked on

for (const type of ["pointerdown", "focusin"]) {
  htmx.on(type, ({ target }) => {
    lastPart = target.closest?.(".problem-part")?.id ?? lastPart;
  });
}

htmx.on("htmx:after:swap", ({ target: form }) => {
  if (!form.matches?.(".problem")) return;
  used.set(form.id, form);
  if (!form.elements.in_lesson) history.replaceState(null, "", form.dataset.address);
  const part = document.getElementById(lastPart);
  const news = part?.querySelector(".problem-feedback > *, .problem-own");
  (news ?? form.querySelector(":scope > .problem-feedback > *"))?.scrollIntoView({
    block: "nearest",
  });
});

htmx.on("input", ({ target }) => {
  if (!target.matches(".problem-number, .problem-blank, .problem-formula")) return;
  // The last verdict was on other text.
  target.classList.remove("bad", "good");
  target.removeAttribute("aria-invalid");
});

htmx.on("htmx:finally:request", ({ detail: { ctx } }) => {
  const { target, status, sourceElement: box } = ctx;
  // So was the last reading, if the new one has not come.
  if (
    target.matches(".problem-reading") &&
    status !== "swapped" &&
    box.value !== box.defaultValue
  ) {
    target.textContent = target.dataset.unread;
  }
});

htmx.on("focusin", ({ target }) => {
  lastFocused = target;
  if (target.form?.matches(".problem")) used.set(target.form.id, target.form);
});

htmx.on("contentchange", () => {
  for (const form of document.querySelectorAll(".problem:not([data-htmx-powered])")) {
    htmx.process(form);
    if (used.has(form.id)) carryOn(used.get(form.id), form);
  }
});

/** An edited problem arrives unanswered. The server says whether what was on screen still holds. */
function carryOn(old, form) {
  used.set(form.id, form);
  const answers = Object.fromEntries(
    [...new FormData(old)].filter(([name, text]) => name.startsWith("answer") && text),
  );
  for (const box of form.querySelectorAll("input[type=text][name^=answer], textarea")) {
    if (old.elements[box.name]?.type === box.type) box.value = old.elements[box.name].value;
  }
  if (old.contains(lastFocused) && document.activeElement === document.body) {
    document.getElementById(lastFocused.id)?.focus({ preventScroll: true });
  }
  if (!Object.keys(answers).length && old.dataset.address === form.dataset.address) return;
  const shown = Object.fromEntries(new URL(old.dataset.address, location.href).searchParams);
  htmx.ajax("GET", form.action, { source: form, values: { ...shown, ...answers } });
}
