// After each reply to a problem, updates the address and scrolls the feedback into view.

import "../site/fragments.js";
import { keepReply, resumeProblems } from "./resuming.js";

let lastFocused;
let lastPart; // the id of the part that was last worked on

for (const type of ["pointerdown", "focusin"]) {
  htmx.on(type, ({ target }) => {
    lastPart = target.closest?.(".problem-part")?.id ?? lastPart;
  });
}

htmx.on("htmx:after:swap", ({ target: form, detail: { ctx } }) => {
  if (!form.matches?.(".problem")) return;
  if (!form.elements.in_lesson) history.replaceState(null, "", form.dataset.address);
  keepReply(form, ctx.text);
  if (ctx.request.method === "GET") return; // it only brought back what they had seen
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
  // If the new reading did not come, the old one goes too: it was of other text.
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
});

resumeProblems();
htmx.on("contentchange", () => {
  resumeProblems();
  // An edit replaces the whole form, and the box that was being typed in with it.
  if (lastFocused?.form?.matches(".problem") && !lastFocused.form.isConnected) {
    const twin = document.getElementById(lastFocused.id);
    if (document.activeElement === document.body) twin?.focus({ preventScroll: true });
  }
});
