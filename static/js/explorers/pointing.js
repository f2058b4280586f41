// Dragging on a chart moves the slider whose marker is nearest.

const SLOP_PX = 6;

export function dragOnChart(panel, chart, sliders, explorer) {
  panel.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || !chart.plot.layout) return;
    const at = chart.valueUnder(down.clientX);
    const distance = ({ name }) => Math.abs(explorer.state[name] - at);
    const least = Math.min(...sliders.map(distance));
    const nearest = sliders.filter((slider) => distance(slider) === least);
    const [first, last] = [nearest[0], nearest.at(-1)];
    const point = explorer.state[first.name];
    // Bounds that sit on one point open up: the lower goes left of it, and the upper right.
    const closed = first.below === last.name && explorer.state[last.name] === point;
    const follow = (event) => {
      const value = first.snap(chart.valueUnder(event.clientX));
      explorer.slide(first, closed ? Math.min(value, point) : value);
      if (closed) explorer.slide(last, Math.max(value, point));
    };

    // A finger may be starting to scroll, which the browser reports by cancelling the pointer.
    let following = down.pointerType === "mouse";
    const gesture = new AbortController();
    const on = (type, listener) => addEventListener(type, listener, { signal: gesture.signal });
    on("pointermove", (event) => {
      following ||= Math.abs(event.clientX - down.clientX) > SLOP_PX;
      if (following) follow(event);
    });
    on("pointerup", (event) => {
      follow(event);
      gesture.abort();
    });
    on("pointercancel", () => gesture.abort());
    explorer.grab(down);
    if (following) follow(down);
  });
}
