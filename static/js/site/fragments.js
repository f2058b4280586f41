// What holds for everything that htmx fetches: a failure loses nothing, and nor does a swap.

import { sentenceIn, showNotice } from "./notices.js";

const UNREACHABLE =
  "The server could not be reached. Nothing here is lost: check your connection and try again.";
const WHOLE_PAGE = /^\s*<(!doctype|html)/i;

Object.assign(htmx.config, {
  history: false, // Back and reload are the browser's own, so they always bring a whole page
  defaultTimeout: 15_000,
  morphIgnore: [...htmx.config.morphIgnore, "open"], // what the reader unfolded stays so
});

/** Says so in the region that the sender names with `data-failure`, if it names one. */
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

/** What has been typed into each field since its form was last sent. */
const unsent = new WeakMap();
const fieldsOf = ({ sourceElement }) => sourceElement.querySelectorAll("input");

htmx.on("input", ({ target }) => unsent.set(target, target.value));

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

/** A morph leaves a used field as it was. The server's value is newer, unless typed over since. */
function catchUp(field) {
  const value = unsent.has(field) && !field.readOnly ? unsent.get(field) : field.defaultValue;
  if (field.value !== value) field.value = value;
  field.checked = field.defaultChecked;
}

/** The same control if it is still there to use, or else the last thing marked `data-focus`. */
function refocus({ focused, target }) {
  if (!document.activeElement.matches("body, :disabled")) return;
  if (focused.isConnected && !focused.matches(":disabled")) focused.focus({ preventScroll: true });
  else [...target.querySelectorAll("[data-focus]")].at(-1)?.focus();
}
