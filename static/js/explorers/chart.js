// One panel: a figure declared on the server, filled with each frame that the server computes.

import { Crowd, isCrowd } from "./crowd.js";
import { dotsAlong, placeLabels } from "./labels.js";
import { Painter } from "./painter.js";
import { inTheme } from "./plotly.js";

// New axes are slow to draw, so a rising peak is given room to rise further.
const HEADROOM = 0.25;

export class Chart {
  #declared;
  #figure;
  #frame;
  #axes;
  #held;
  #size;

  constructor(panel, figure) {
    this.#declared = figure;
    this.plot = panel.querySelector(".explorer-plot");
    this.layer = panel.querySelector(".explorer-labels");
    const config = { displayModeBar: false, staticPlot: !("hover" in panel.dataset) };
    this.painter = new Painter(this.plot, config);
    this.crowd = new Crowd(this.plot);
    this.resizing = new ResizeObserver(() => this.#resize());
    this.resizing.observe(this.plot);
  }

  draw(frame = this.#frame) {
    this.#frame = frame;
    this.#size ??= { width: this.plot.clientWidth, height: this.plot.clientHeight };
    if (!frame || !this.#size.width) return;
    this.#figure ??= this.#themed();
    this.#axes = this.#held ? this.#grownAxes(frame) : frame.axes;
    const layout = { ...this.#figure.layout, ...this.#size };
    for (const [name, axis] of Object.entries(this.#axes)) {
      layout[name] = merged(layout[name], axis);
    }
    const all = this.#traces(frame);
    const traces = all.filter((trace) => !isCrowd(trace));
    this.crowd.paint(all.filter(isCrowd), layout, this.#area());
    this.painter.paint([...(this.#held?.ghosts ?? []), ...traces], layout);
    this.#label(frame.labels, traces, layout);
  }

  /** From now on the axes only grow, and the present curves stay behind as ghosts. */
  hold() {
    if (!this.#axes) return;
    const ghosts = this.#traces(this.#frame)
      .filter((trace) => trace.meta === "ghost")
      .map(ghostOf);
    this.#held = { axes: { ...this.#axes }, ghosts };
  }

  release() {
    this.#held = undefined;
  }

  /** Draws afresh, in the colours and at the size that now apply. */
  restyle() {
    this.#figure = undefined;
    this.#size = undefined;
    this.draw();
  }

  remove() {
    this.resizing.disconnect();
    this.painter.clear();
  }

  /** The value on the x axis under a point of the window. */
  valueUnder(clientX) {
    const { left, right } = this.#area();
    const { range, type } = this.plot.layout.xaxis;
    const share = (clientX - this.plot.getBoundingClientRect().left - left) / (right - left);
    const along = range[0] + share * (range[1] - range[0]);
    return type === "log" ? 10 ** along : along;
  }

  #themed() {
    const figure = inTheme(this.#declared);
    const family = getComputedStyle(this.layer).fontFamily;
    figure.layout.font.family = family;
    figure.layout.hoverlabel.font.family = family;
    return figure;
  }

  #traces({ traces }) {
    return this.#figure.data
      .filter((trace) => trace.uid in traces)
      .map((trace) => merged(trace, traces[trace.uid]));
  }

  /** The axes during a drag. Each grows as soon as a frame needs more room, and never shrinks. */
  #grownAxes({ axes }) {
    const held = this.#held.axes;
    for (const [name, axis] of Object.entries(axes)) {
      const [[from, to], [low, high]] = [held[name].range, axis.range];
      if (low >= from && high <= to) continue;
      const spare = name === "yaxis" ? HEADROOM * (high - low) : 0;
      const range = [low < from ? low - spare : from, high > to ? high + spare : to];
      held[name] = { ...axis, range };
    }
    return held;
  }

  #area() {
    const { l, r, t, b } = this.#figure.layout.margin;
    return { left: l, right: this.#size.width - r, top: t, bottom: this.#size.height - b };
  }

  #label(labels, traces, layout) {
    const area = this.#area();
    const locate = (x, y, yaxis = "yaxis") => ({
      x: area.left + shareAlong(layout.xaxis, x) * (area.right - area.left),
      y: area.bottom - shareAlong(layout[yaxis], y) * (area.bottom - area.top),
    });
    const located = labels.map(({ x, y, tile, ...label }) => {
      const point = locate(x, y, label.yaxis);
      const corner = tile && locate(x + tile[0] / 2, y + tile[1] / 2, label.yaxis);
      const room = tile && { width: 2 * (corner.x - point.x), height: 2 * (point.y - corner.y) };
      return { ...label, ...point, room };
    });
    const ink = traces
      .filter(({ mode, opacity, yaxis }) => mode === "lines" && !opacity && !yaxis)
      .flatMap(({ x, x0, dx, y }) =>
        dotsAlong(y.map((up, at) => up !== null && locate(x?.[at] ?? x0 + at * dx, up))),
      );
    placeLabels(this.layer, located, area, ink, layout.font.family);
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.plot;
    if (!this.#size || (width === this.#size.width && height === this.#size.height)) return;
    this.#size = { width, height };
    this.draw();
  }
}

/** A faint copy of a curve. A bar's is an outline, which cannot be taken for a real bar. */
function ghostOf(trace) {
  const ghost = { ...trace, uid: `${trace.uid}-ghost`, opacity: 0.28, hoverinfo: "skip" };
  if (trace.type !== "bar") return ghost;
  const line = { color: trace.marker.color, width: 1 };
  return { ...ghost, opacity: 0.6, marker: { color: "rgba(0,0,0,0)", line } };
}

function shareAlong({ range: [from, to], domain: [start, end] = [0, 1], type }, value) {
  const along = type === "log" ? Math.log10(value) : value;
  return start + Math.max(0, Math.min((along - from) / (to - from), 1)) * (end - start);
}

/** A deep merge, so that a frame may set `marker.size` and keep the declared `marker.color`. */
function merged(declared, changes) {
  const both = { ...declared, ...changes };
  for (const [key, change] of Object.entries(changes)) {
    if (change?.constructor === Object) both[key] = merged(declared?.[key], change);
  }
  return both;
}
