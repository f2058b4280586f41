// Hands traces to Plotly by the cheapest route that gives the same picture.

export class Painter {
  #outline;
  #ranges;

  constructor(plot, config) {
    this.plot = plot;
    this.config = config;
  }

  paint(traces, layout) {
    const outline = JSON.stringify([withoutRanges(layout), traces.map(withoutPoints)]);
    const ranges = { "xaxis.range": layout.xaxis.range, "yaxis.range": layout.yaxis.range };
    if (outline === this.#outline && traces.every(({ type }) => type === "scatter")) {
      movePoints(this.plot, traces);
      if (JSON.stringify(ranges) === this.#ranges) drawPoints(this.plot, traces);
      else Plotly.relayout(this.plot, structuredClone(ranges));
    } else {
      Plotly.react(this.plot, traces, structuredClone(layout), this.config);
    }
    this.#outline = outline;
    this.#ranges = JSON.stringify(ranges);
  }

  clear() {
    if (this.#outline) Plotly.purge(this.plot);
  }
}

function withoutPoints({ x, y, ...style }) {
  return [style, x?.length > 0, y?.length > 0];
}

function withoutRanges({ xaxis, yaxis, ...layout }) {
  return [layout, { ...xaxis, range: null }, { ...yaxis, range: null }];
}

/**
 * This and `drawPoints` are the last two steps of `Plotly.animate`. Every public call validates
 * the whole figure again, too slowly for a drag. These names are private, so a test checks them.
 */
function movePoints(plot, traces) {
  traces.forEach(({ x, y }, index) => {
    const full = plot._fullData[index];
    if (!full.visible) return;
    const points = x ? { x, y } : { y };
    Object.assign(plot.data[index], points);
    Object.assign(full, points, { _length: Math.min((x ?? y).length, y.length) });
    const { t } = plot.calcdata[index][0];
    plot.calcdata[index] = full._module.calc(plot, full);
    Object.assign(plot.calcdata[index][0], { t, trace: full });
  });
}

function drawPoints(plot, traces) {
  for (const axes of plot._fullLayout._basePlotModules) {
    axes.plot(plot, [...traces.keys()], { duration: 0 });
  }
}
