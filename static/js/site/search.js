// The search box: htmx fetches the results, arrow keys walk through them, and Back finds them again.

import { forget, isReturn, recall, remember } from "./memory.js";

const form = document.querySelector(".search-box");
const input = form.elements.q;
const results = form.querySelector(".search-results");
const ownPage = Boolean(form.closest("main"));

const search = () => htmx.trigger(input, "input");

htmx.process(form); // htmx would get to it only after a timer, which a quick typist beats

form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const stops = [input, ...results.querySelectorAll("a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  } else if (event.key === "Escape" && !ownPage) {
    document.activeElement.blur();
  }
});

/** The address holds the query, so the server brings the results back. */
function setUpPage() {
  input.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
  // On a phone, Enter would load the same results again and leave them under the keyboard.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
    if (matchMedia("(pointer: coarse)").matches) input.blur();
  });
}

/** In the bar, the results show only while the box is in use. */
function setUpBar() {
  const keep = (isOpen) => remember("search", { query: input.value, isOpen });
  input.addEventListener("input", () => keep(true));
  input.addEventListener("focus", () => input.value && !results.firstElementChild && search());
  addEventListener("pagehide", () => input.value && keep(results.offsetParent !== null));
  results.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.pathname === location.pathname) results.replaceChildren();
  });

  if (!isReturn) forget("search");
  const left = recall("search");
  input.value ||= left?.query ?? "";
  if (left?.isOpen && input.value) input.focus({ preventScroll: true });
}

if (ownPage) setUpPage();
else setUpBar();
// It may have been typed in before this script ran.
if (input.value !== input.defaultValue && document.activeElement === input) search();
