// Direct labels: words beside the curves, kept inside the plot, apart, and off the lines.

const HEIGHT = 17;
const GAP = 8;
const FONT = "600 13px";
// What it is worth moving a label, in pixels, to uncover one dot of a line.
const COST_OF_COVERING = 14;
const NUDGES = [0, -5, 5, -10, 10, -18, 18, -28, 28];
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

/**
 * Shows the labels in `layer`, each as near to its point as leaves it clear.
 * `plot` is the plotting area's edges in pixels, the `wanted` labels have their points there too,
 * and `ink` is dots along everything that they should not cover.
 */
export function placeLabels(layer, wanted, plot, ink, fontFamily) {
  ruler.font = `${FONT} ${fontFamily}`;
  const labels = wanted.map(fitted).filter(({ text }) => text);
  while (layer.children.length > labels.length) layer.lastChild.remove();
  while (layer.children.length < labels.length) layer.append(document.createElement("span"));
  const taken = [];
  labels.forEach((label, index) => {
    const box = clearOf(taken, label.side === "on" ? [] : ink, beside(label, plot), plot);
    taken.push(box);
    const span = layer.children[index];
    if (span.textContent !== label.text) span.textContent = label.text;
    span.dataset.role = label.role;
    span.dataset.side = label.side;
    span.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
  });
}

/** A tile's label with the text that fits its `room`, if any. Outside, it would name the next. */
function fitted(label) {
  const { text, short, room } = label;
  const fits = (words) =>
    ruler.measureText(words).width + GAP <= room.width && HEIGHT <= room.height;
  return room ? { ...label, text: [text, short].find(fits) } : label;
}

function beside({ text, side, x, y }, plot) {
  const width = ruler.measureText(text).width;
  const left = { left: x - width - GAP, right: x + GAP }[side] ?? x - width / 2;
  const top = { above: y - HEIGHT - GAP / 2, below: y + GAP / 2 }[side] ?? y - HEIGHT / 2;
  return {
    left: Math.max(plot.left + 2, Math.min(left, plot.right - width)),
    top: Math.max(0, Math.min(top, plot.bottom - HEIGHT)),
    width,
    away: { left: -1, right: 1 }[side] ?? 0,
  };
}

/** Moves a box as little as leaves it clear: sideways or up for choice, as curves lie below. */
function clearOf(taken, ink, box, plot) {
  const { width } = box;
  const free = (left, top) =>
    left >= plot.left &&
    left + width <= plot.right &&
    top >= 0 &&
    top + HEIGHT <= plot.bottom &&
    taken.every(
      (other) =>
        Math.abs(other.top - top) >= HEIGHT - 1 ||
        other.left + other.width + GAP / 2 <= left ||
        left + width + GAP / 2 <= other.left,
    );
  let best = { ...box, cost: Number.POSITIVE_INFINITY };
  const consider = (left, top) => {
    let cost = Math.abs(left - box.left) * 0.75 + Math.max(box.top - top, 2 * (top - box.top));
    if (cost >= best.cost || !free(left, top)) return;
    for (const { x, y } of ink) {
      if (y > top && y < top + HEIGHT && x > left - 3 && x < left + width + 3) {
        cost += COST_OF_COVERING;
      }
    }
    if (cost < best.cost) best = { left, top, width, cost };
  };
  for (const down of NUDGES) {
    for (const across of NUDGES) {
      if (across * box.away >= 0) consider(box.left + across, box.top + down);
    }
  }
  for (const other of taken) {
    consider(box.left, other.top - HEIGHT);
    consider(box.left, other.top + HEIGHT);
    consider(other.left - width - GAP, box.top);
    consider(other.left + other.width + GAP, box.top);
  }
  return best;
}

/** Dots a few pixels apart along a line through `points`, where a missing one leaves a gap. */
export function dotsAlong(points) {
  const dots = [];
  points.forEach((to, index) => {
    if (!to) return;
    const from = points[index - 1] || to;
    const count = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / GAP) || 1;
    for (let step = 1; step <= count; step++) {
      const share = step / count;
      dots.push({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    }
  });
  return dots;
}
