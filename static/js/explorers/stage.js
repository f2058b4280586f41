// Scrolls the page just enough that the chart and the control in use are both wholly in sight.

const CONTROL = ".explorer-control, .joint tr, .explorer-presets > *";

/** The stage is sticky, but may yet be half off the window's edge, or lie over the control. */
export function keepInSight(root) {
  const stage = root.querySelector(".explorer-stage");
  const side = root.querySelector(".explorer-side");
  const reveal = ({ target }) => {
    const control = target.closest(CONTROL);
    // The browser has its own scroll to make first.
    if (control) requestAnimationFrame(() => scrollBy(0, shortfall(stage, control)));
  };
  // Focus that comes from a press, or back from another window, must not move the page.
  let [isPressed, isAway] = [false, false];
  for (const type of ["pointerdown", "pointerup", "pointercancel", "pointerleave"]) {
    side.addEventListener(type, () => {
      isPressed = type === "pointerdown";
    });
  }
  side.addEventListener("focusout", ({ target }) => {
    isAway = target === document.activeElement;
  });
  side.addEventListener("focusin", (event) => isPressed || isAway || reveal(event));
  // A finger's drag heeds only x, so the page can move under it.
  for (const type of ["click", "pointed"]) side.addEventListener(type, reveal);
}

/** How far down the page must scroll. */
function shortfall(stage, control) {
  const { position, top } = getComputedStyle(stage);
  if (position !== "sticky") return 0;
  const rest = Number.parseFloat(top);
  const [chart, used] = [stage, control].map((each) => each.getBoundingClientRect());
  const isBeside = used.left >= chart.right || used.right <= chart.left;
  const highest = isBeside ? rest : rest + chart.height;
  const hiddenAbove = Math.min(chart.top - rest, used.top - highest);
  if (hiddenAbove < 0) return Math.floor(hiddenAbove);
  return Math.min(
    Math.max(chart.bottom - innerHeight, used.bottom - innerHeight, 0),
    used.top - highest,
  );
}
