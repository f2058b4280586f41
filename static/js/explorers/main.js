// Sets up each explorer on the page, draws it as it comes into view, and passes on page events.

import { Explorer } from "./explorer.js";
import { forgetColours } from "./plotly.js";

const explorers = new Map();

// An explorer inside a closed <details> has no box, so it is not in view until that opens.
const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearby.unobserve(target);
      explorers.get(target)?.appear();
    }
  },
  { rootMargin: "400px 0px" },
);

function setUpExplorers() {
  for (const [root, explorer] of explorers) {
    if (root.isConnected) continue;
    nearby.unobserve(root);
    explorer.remove();
    explorers.delete(root);
  }
  for (const root of document.querySelectorAll("form.explorer")) {
    if (explorers.has(root)) continue;
    const explorer = new Explorer(root);
    explorers.set(root, explorer);
    if (root.classList.contains("alone")) explorer.appear();
    else nearby.observe(root);
  }
}

function restyle() {
  forgetColours();
  for (const explorer of explorers.values()) explorer.redraw();
}

function drawAll() {
  return Promise.all([...explorers.values()].map((explorer) => explorer.appear()));
}

/** Resizes the charts for paper, or back. No script runs while a page is laid out for printing. */
function setForPaper(printing) {
  document.documentElement.classList.toggle("printing", printing);
  restyle();
}

setUpExplorers();
document.addEventListener("contentchange", setUpExplorers);
document.addEventListener("themechange", restyle);
addEventListener("popstate", () => {
  for (const explorer of explorers.values()) explorer.followAddress();
});
addEventListener("online", () => {
  for (const explorer of explorers.values()) explorer.retry();
});
addEventListener("beforeprint", () => {
  setForPaper(true);
  drawAll();
});
addEventListener("afterprint", () => setForPaper(false));
// Ctrl+P loads Plotly first, since not every browser's printing would wait for it.
addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || window.Plotly) return;
  event.preventDefault();
  drawAll().then(() => print());
});
