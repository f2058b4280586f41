// Wakes each explorer on the page as it comes into view, and keeps the awake ones in step.

import { Explorer } from "./explorer.js";
import { forgetColours } from "./plotly.js";

const awake = new Map();

// An explorer inside a closed <details> has no box, so it is not in view until that opens.
const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearby.unobserve(target);
      awake.get(target)?.appear();
    }
  },
  { rootMargin: "400px 0px" },
);

function survey() {
  for (const [root, explorer] of awake) {
    if (root.isConnected) continue;
    nearby.unobserve(root);
    explorer.remove();
    awake.delete(root);
  }
  for (const root of document.querySelectorAll("form.explorer")) {
    if (awake.has(root)) continue;
    const explorer = new Explorer(root);
    awake.set(root, explorer);
    if (root.classList.contains("alone")) explorer.appear();
    else nearby.observe(root);
  }
}

function restyle() {
  forgetColours();
  for (const explorer of awake.values()) explorer.redraw();
}

function drawAll() {
  return Promise.all([...awake.values()].map((explorer) => explorer.appear()));
}

/** No script runs while a page is laid out for paper, so charts take paper's size beforehand. */
function setForPaper(printing) {
  document.documentElement.classList.toggle("printing", printing);
  restyle();
}

survey();
document.addEventListener("contentchange", survey);
document.addEventListener("themechange", restyle);
addEventListener("popstate", () => {
  for (const explorer of awake.values()) explorer.followAddress();
});
addEventListener("online", () => {
  for (const explorer of awake.values()) explorer.retry();
});
addEventListener("beforeprint", () => {
  setForPaper(true);
  drawAll();
});
addEventListener("afterprint", () => setForPaper(false));
// Not every browser's printing waits for a script that is only then asked for.
addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || window.Plotly) return;
  event.preventDefault();
  drawAll().then(() => print());
});
