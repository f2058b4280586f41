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
      appear(explorers.get(target));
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
    if (explorer.isAlone) appear(explorer);
    else nearby.observe(root);
  }
}

function appear(explorer) {
  explorer?.appear();
  // Both are only hints: a server on this machine needs no network.
  if (!navigator.onLine || "offline" in document.documentElement.dataset) {
    explorer?.connection.check();
  }
}

/** Unfolds the explorers that the address sets, and takes a newcomer to the first of them. */
function revealAddressed() {
  const addressed = [...explorers.values()].filter(({ isInAddress }) => isInAddress);
  for (const fold of document.querySelectorAll("details")) {
    if (addressed.some(({ root }) => fold.contains(root))) fold.open = true;
  }
  const type = performance.getEntriesByType("navigation")[0]?.type;
  if (type === "navigate" && !location.hash) addressed[0]?.root.scrollIntoView();
}

function rememberAll() {
  for (const explorer of explorers.values()) explorer.remember();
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
revealAddressed();
document.addEventListener("contentchange", setUpExplorers);
document.addEventListener("themechange", restyle);
addEventListener("popstate", () => {
  for (const explorer of explorers.values()) explorer.followAddress();
});
addEventListener("offline", () => {
  for (const { connection } of explorers.values()) connection.check();
});
addEventListener("online", () => {
  for (const { connection } of explorers.values()) if (connection.lost) connection.check();
});
// A phone may discard a hidden page without another event.
document.addEventListener("visibilitychange", rememberAll);
addEventListener("pagehide", rememberAll);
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
