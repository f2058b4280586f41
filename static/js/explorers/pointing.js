// Setting a value by pointing at it, on a slider's track or on a chart. A scroll sets nothing.

const SLOP_PX = 10;
// A touch is followed by events that imitate a mouse.
const AFTER_TOUCH_MS = 500;
const COASTING_MS = 100;

// The times of the last two scrolls. If even the earlier is recent, the page is still coasting.
let scrolledAt = [-COASTING_MS, -COASTING_MS];
addEventListener("scroll", () => {
  scrolledAt = [scrolledAt[1], performance.now()];
});

/**
 * Has a finger work the slider through `followPointer`, and ignores what the browser makes of the touch.
 * Left to themselves, browsers jump to where a finger lands, though it may be starting to scroll.
 */
export function dragOnTrack(slider, explorer) {
  const { input } = slider;
  let touchedUntil = 0;
  const on = (type, listener) => input.addEventListener(type, listener, { passive: true });
  const touchFor = (milliseconds) => {
    touchedUntil = performance.now() + milliseconds;
  };
  on("touchstart", () => touchFor(Number.POSITIVE_INFINITY));
  for (const type of ["touchend", "touchcancel"]) on(type, () => touchFor(AFTER_TOUCH_MS));
  on("keydown", () => touchFor(0));
  on("input", () => {
    if (performance.now() < touchedUntil) slider.show(explorer.state, true);
    else explorer.slide(slider, slider.valueAt(slider.position));
  });
  on("pointerdown", (down) => {
    if (down.pointerType !== "mouse") return;
    touchFor(0);
    explorer.grab(down);
  });
  followPointer(input, explorer, (down) => {
    if (down.pointerType === "mouse") return;
    const valueUnder = slider.gripAt(down.clientX);
    return (x) => explorer.slide(slider, valueUnder(x));
  });
  // Firefox turns a wheel over a slider into steps, if it has the focus.
  on("wheel", () => input.blur());
}

/** Dragging on a chart moves the slider whose marker is nearest. */
export function dragOnChart(panel, chart, sliders, explorer) {
  followPointer(panel, explorer, (down) => {
    if (!chart.plot.layout) return;
    const at = chart.valueUnder(down.clientX);
    const distance = ({ name }) => Math.abs(explorer.state[name] - at);
    const least = Math.min(...sliders.map(distance));
    const nearest = sliders.filter((slider) => distance(slider) === least);
    const [first, last] = [nearest[0], nearest.at(-1)];
    const point = explorer.state[first.name];
    // Bounds that sit on one point open up: the lower goes left of it, and the upper right.
    const closed = first.below === last.name && explorer.state[last.name] === point;
    return (x) => {
      const value = first.snap(chart.valueUnder(x));
      explorer.slide(first, closed ? Math.min(value, point) : value);
      if (closed) explorer.slide(last, Math.max(value, point));
    };
  });
}

/**
 * Follows a mouse from its press, and a finger if it taps or sets off sideways.
 * `aim` gets each press, and returns the function that sets a value from an x in the window, if any.
 */
function followPointer(surface, explorer, aim) {
  surface.addEventListener("pointerdown", (down) => {
    const moveTo = down.button === 0 && down.isPrimary && aim(down);
    if (!moveTo) return;
    const before = explorer.state;
    const haltsScroll = performance.now() - scrolledAt[0] < COASTING_MS;
    const gesture = new AbortController();
    const on = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), {
        signal: gesture.signal,
      });
    const travel = ({ clientX, clientY }) =>
      [clientX - down.clientX, clientY - down.clientY].map(Math.abs);
    const announce = () => surface.dispatchEvent(new Event("pointed", { bubbles: true }));
    const tap = () => {
      explorer.player.stop();
      moveTo(down.clientX);
      explorer.commit();
      announce();
    };
    let dragging = false;
    const drag = ({ clientX }) => {
      if (!dragging) {
        explorer.grab(down);
        announce();
      }
      dragging = true;
      moveTo(clientX);
    };

    on("pointermove", (event) => {
      const [sideways, upright] = travel(event);
      if (dragging || (sideways > SLOP_PX && sideways > 2 * upright)) drag(event);
      else if (upright > SLOP_PX && upright >= sideways) gesture.abort();
    });
    on("pointerup", (event) => {
      gesture.abort();
      if (dragging) moveTo(event.clientX);
      else if (!haltsScroll && Math.hypot(...travel(event)) <= SLOP_PX) tap();
    });
    // The browser has taken the touch for a scroll or a pinch after all.
    on("pointercancel", () => {
      gesture.abort();
      if (dragging) explorer.goTo(before);
    });
    if (down.pointerType === "mouse") drag(down);
  });
}
