// Dragging on a chart moves the slider whose marker is nearest.

const SLOP_PX = 6;

export function dragOnChart(panel, chart, sliders, explorer) {
  panel.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || !chart.plot.layout) return;
    const at = chart.valueUnder(down.clientX);
    const distance = ({ name }) => Math.abs(explorer.state[name] - at);
    const slider = sliders.reduce((best, each) => (distance(each) < distance(best) ? each : best));
    const follow = (event) => explorer.slide(slider, slider.snap(chart.valueUnder(event.clientX)));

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
