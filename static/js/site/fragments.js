// Sets htmx up so that a failure is never swapped in, and a swap keeps focus and typed text.

import { sentenceIn, showNotice, UNREACHABLE } from "./notices.js";

const WHOLE_PAGE = /^\s*<(!doctype|html)/i;

Object.assign(htmx.config, {
  history: false, // Back and reload are the browser's own, so they always bring a whole page
  defaultTimeout: 15_000,
  morphIgnore: [...htmx.config.morphIgnore, "open"], // what the reader unfolded stays so
});

/** Reports a failure in the region that the sender names with `data-failure`, if any. */
function fail({ sourceElement: sender }, sentence) {
  const { failure, unreachable = UNREACHABLE } = sender.dataset;
  const region = failure && htmx.find(sender, failure);
  if (region) showNotice(region, sentence ?? unreachable, sentence ? "bad" : "warn");
}

htmx.on("htmx:error", ({ detail: { ctx } }) => ctx && fail(ctx));

htmx.on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // A whole page in place of a fragment is a wifi login's.
  if (ctx.response.raw.ok && !WHOLE_PAGE.test(ctx.text)) return;
  event.preventDefault();
  fail(ctx, sentenceIn(ctx.text));
});

/** Each field's `value` and `checked`, if it has been changed since its form was last sent. */
const unsent = new WeakMap();
const fieldsOf = ({ sourceElement }) =>
  sourceElement.querySelectorAll(":is(input, textarea, select):not([hx-morph-skip] *)");

htmx.on("input", ({ target }) => {
  // Choosing a radio button changes the rest of its group too.
  const group = target.matches("form [type=radio]") ? [...target.form.elements] : [target];
  for (const field of group.filter(({ name }) => name === target.name)) {
    unsent.set(field, { value: field.value, checked: field.checked });
  }
});

htmx.on("htmx:before:request", ({ detail: { ctx } }) => {
  for (const field of fieldsOf(ctx)) unsent.delete(field);
});

htmx.on("htmx:before:swap", ({ detail: { ctx } }) => {
  if (ctx.target.contains(document.activeElement)) ctx.focused = document.activeElement;
});

htmx.on("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.swap.startsWith("outerMorph")) return;
  for (const field of fieldsOf(ctx)) catchUp(field);
  if (ctx.focused) refocus(ctx);
  document.dispatchEvent(new Event("contentchange"));
});

/** Gives a field the server's value, unless typed over since. A morph alone leaves it as it was. */
function catchUp(field) {
  const served = field.defaultValue ?? field.querySelector("[selected]")?.value ?? field.value;
  const own = !field.matches("[readonly], :disabled") && unsent.get(field);
  const { value, checked } = own || { value: served, checked: field.defaultChecked };
  if (field.value !== value) field.value = value;
  field.checked = checked;
}

/** Focuses the same control if it is still usable, or else the last thing marked `data-focus`. */
function refocus({ focused, target }) {
  if (!document.activeElement.matches("body, :disabled")) return;
  if (focused.isConnected && !focused.matches(":disabled")) focused.focus({ preventScroll: true });
  else [...target.querySelectorAll("[data-focus]")].at(-1)?.focus();
}
