// What rendered Markdown does: copy buttons, predictions, wide formulas and printing.

import "./definitions.js";
import "./frames.js";
import "./predictions.js";

const COPY_BUTTON = '<button class="copy no-print" type="button" aria-live="polite">Copy</button>';

const onClick = (selector, act) =>
  document.addEventListener("click", ({ target }) => {
    const found = target.closest(selector);
    if (found) act(found);
  });

onClick("[data-print]", () => print());

onClick(".copy", (button) => {
  // The clipboard API is missing over plain http, as in a lecture hall.
  getSelection().selectAllChildren(button.parentNode.querySelector("pre"));
  const copied = document.execCommand("copy");
  if (copied) getSelection().removeAllRanges();
  button.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => button.replaceChildren("Copy"), 1500);
});

// Something that scrolls sideways must be reachable by keyboard; something that fits need not be.
const MAY_SCROLL = ".prose :is(pre, .maths-scroll, .table-scroll, :is(p, li, dd, dt):has(.katex))";
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.closest("[data-keep] details")) continue; // an explorer's table scrolls down too
    if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

function prepare() {
  scrollers.disconnect();
  for (const scroller of document.querySelectorAll(MAY_SCROLL)) {
    scrollers.observe(scroller);
  }
  for (const code of document.querySelectorAll(".prose .code:not(:has(.copy))")) {
    code.insertAdjacentHTML("afterbegin", COPY_BUTTON);
  }
}

prepare();
document.fonts.ready.then(prepare);
document.addEventListener("contentchange", prepare);

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll(".prose details:not([open], [data-keep] *)");
  const toggle = () => folded.forEach((fold) => void fold.toggleAttribute("open"));
  toggle();
  addEventListener("afterprint", toggle, { once: true });
});
