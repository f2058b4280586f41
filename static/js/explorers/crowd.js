// Thousands of dots, on a canvas under the plot. Plotly would make an SVG element of each.

const MOST_FOR_PLOTLY = 100;

export function isCrowd({ x, meta }) {
  return meta === "data" && x.length > MOST_FOR_PLOTLY;
}

export class Crowd {
  #canvas;
  #style;
  #points = [];

  constructor(plot) {
    this.plot = plot;
  }

  /** `area` is the plotting area's edges in pixels. The same picture is not drawn twice. */
  paint(traces, layout, area) {
    if (!traces.length && !this.#canvas) return;
    const { width, height, xaxis, yaxis } = layout;
    const markers = traces.map(({ marker }) => marker);
    const style = JSON.stringify([width, height, xaxis.range, yaxis.range, markers]);
    const points = traces.flatMap(({ x, y }) => [x, y]);
    if (style === this.#style && points.every((each, index) => each === this.#points[index]))
      return;
    this.#style = style;
    this.#points = points;
    const pen = this.#blank(width, height);
    const across = scale(xaxis.range, area.left, area.right);
    const up = scale(yaxis.range, area.bottom, area.top);
    for (const { x, y, marker } of traces) {
      // At a few pixels, a square with soft edges looks round, and is far quicker than a circle.
      const isTick = marker.symbol === "line-ns";
      const [wide, tall] = isTick ? [1, marker.size] : [0.85 * marker.size, 0.85 * marker.size];
      const isRound = !isTick && marker.size > 3;
      pen.fillStyle = marker.color;
      pen.globalAlpha = marker.opacity;
      for (let at = 0; at < x.length; at++) {
        if (x[at] === null || y[at] === null) continue;
        if (isRound) disc(pen, across(x[at]), up(y[at]), marker.size / 2);
        else pen.fillRect(across(x[at]) - wide / 2, up(y[at]) - tall / 2, wide, tall);
      }
    }
  }

  #blank(width, height) {
    if (!this.#canvas) {
      this.#canvas = document.createElement("canvas");
      this.#canvas.className = "explorer-crowd";
      this.plot.before(this.#canvas);
    }
    const ratio = Math.min(devicePixelRatio, 2);
    Object.assign(this.#canvas, { width: width * ratio, height: height * ratio });
    const pen = this.#canvas.getContext("2d");
    pen.scale(ratio, ratio);
    return pen;
  }
}

function scale([from, to], start, end) {
  return (value) => start + ((value - from) / (to - from)) * (end - start);
}

function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
