// Thousands of dots, on a canvas under the plot. Plotly would make an SVG element of each.

const MOST_FOR_PLOTLY = 100;

export function isCrowd({ x, meta }) {
  return meta === "data" && x.length > MOST_FOR_PLOTLY;
}

export class Crowd {
  #canvas;
  #image;
  #style;
  #points = [];

  constructor(plot) {
    this.plot = plot;
  }

  /** Draws the dots, if they have changed. `area` is the plotting area's edges in pixels. */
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
    const ratio = Math.min(devicePixelRatio, 2);
    const pen = this.#pen(Math.round(width * ratio), Math.round(height * ratio));
    const across = scale(xaxis.range, area.left * ratio, area.right * ratio);
    const up = scale(yaxis.range, area.bottom * ratio, area.top * ratio);
    this.#image.data.fill(0);
    for (const { x, y, marker } of traces) {
      const dot = dotOf(marker, ratio, this.#image.width);
      for (let at = 0; at < x.length; at++) {
        if (x[at] !== null && y[at] !== null) stamp(this.#image, dot, across(x[at]), up(y[at]));
      }
    }
    pen.putImageData(this.#image, 0, 0);
  }

  #pen(width, height) {
    if (!this.#canvas) {
      this.#canvas = document.createElement("canvas");
      this.#canvas.className = "explorer-crowd";
      this.plot.before(this.#canvas);
    }
    if (width !== this.#image?.width || height !== this.#image.height) {
      Object.assign(this.#canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    return this.#canvas.getContext("2d");
  }
}

function scale([from, to], start, end) {
  return (value) => Math.round(start + ((value - from) / (to - from)) * (end - start));
}

/** A marker's colour, and its pixels: how far each is from the centre in bytes, and its opacity. */
function dotOf({ color, size, opacity, symbol }, ratio, width) {
  const radius = (size * ratio) / 2;
  const reach = Math.ceil(radius);
  const pixels = [];
  for (let down = -reach; down <= reach; down++) {
    for (let along = -reach; along <= reach; along++) {
      const isTick = symbol === "line-ns";
      const inside = isTick ? ratio / 2 - Math.abs(along) : radius - Math.hypot(along, down);
      const alpha = opacity * Math.min(inside + 0.5, 1);
      if (alpha > 0) pixels.push({ offset: 4 * (down * width + along), alpha });
    }
  }
  return { colour: color.match(/[\d.]+/g).map(Number), pixels };
}

/** Writes one dot's pixels into the image. The canvas's own shapes are too slow for thousands. */
function stamp({ data, width }, { colour: [red, green, blue], pixels }, x, y) {
  const centre = 4 * (y * width + x);
  for (const { offset, alpha } of pixels) {
    const at = centre + offset;
    data[at] = red;
    data[at + 1] = green;
    data[at + 2] = blue;
    data[at + 3] += alpha * (255 - data[at + 3]);
  }
}
