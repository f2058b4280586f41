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

function recolour() {
  forgetColours();
  for (const explorer of awake.values()) explorer.redraw();
}

survey();
document.addEventListener("contentchange", survey);
document.addEventListener("themechange", recolour);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour);
addEventListener("popstate", () => {
  for (const explorer of awake.values()) explorer.followAddress();
});
addEventListener("online", () => {
  for (const explorer of awake.values()) explorer.retry();
});
addEventListener("beforeprint", () => {
  for (const explorer of awake.values()) explorer.appear();
});
