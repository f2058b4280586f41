// Hands traces to Plotly by the cheapest route that gives the same picture.

const AT_ONCE = {
  mode: "immediate",
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
};

export class Painter {
  #outline;

  constructor(plot, config) {
    this.plot = plot;
    this.config = config;
  }

  /** When only the points of lines have moved, skipping the axes halves the work. */
  paint(traces, layout) {
    const outline = JSON.stringify([layout, traces.map(withoutPoints)]);
    if (outline === this.#outline && traces.every(({ type }) => type === "scatter")) {
      this.#animate({ data: traces.map(({ x, y }) => ({ x, y })) });
      return;
    }
    // A move still waiting for its turn must not land on top of this picture.
    if (this.#outline) this.#animate([]);
    this.#outline = outline;
    Plotly.react(this.plot, traces, structuredClone(layout), this.config);
  }

  clear() {
    if (!this.#outline) return;
    this.#animate([]);
    Plotly.purge(this.plot);
  }

  #animate(frames) {
    // The promise is rejected whenever a newer frame overtakes this one.
    Plotly.animate(this.plot, frames, AT_ONCE).catch(() => {});
  }
}

function withoutPoints({ x, y, ...style }) {
  return [style, x?.length > 0, y?.length > 0];
}
