// Direct labels: words beside the curves, kept inside the plot and clear of each other.

const HEIGHT = 17;
const GAP = 8;
const FONT = "600 13px";
const ruler = new OffscreenCanvas(1, 1).getContext("2d");

/** `plot` is the plotting area's edges in pixels; `locate` turns a label into its point there. */
export function placeLabels(layer, labels, plot, locate, fontFamily) {
  ruler.font = `${FONT} ${fontFamily}`;
  while (layer.children.length > labels.length) layer.lastChild.remove();
  while (layer.children.length < labels.length) layer.append(document.createElement("span"));
  const taken = [];
  labels.forEach((label, index) => {
    const box = clearOf(taken, beside(label, locate(label), plot), plot);
    taken.push(box);
    const span = layer.children[index];
    if (span.textContent !== label.text) span.textContent = label.text;
    span.dataset.role = label.role;
    span.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
  });
}

function beside({ text, side }, { x, y }, plot) {
  const width = ruler.measureText(text).width;
  const left = { left: x - width - GAP, right: x + GAP }[side] ?? x - width / 2;
  const top = { above: y - HEIGHT - GAP / 2, below: y + GAP / 2 }[side] ?? y - HEIGHT / 2;
  return {
    left: Math.max(plot.left + 2, Math.min(left, plot.right - width)),
    top: Math.max(0, Math.min(top, plot.bottom - HEIGHT)),
    width,
  };
}

/** Moves a box as little as leaves it clear: sideways or up for choice, as curves lie below. */
function clearOf(taken, box, plot) {
  const free = ({ left, top }) =>
    left >= plot.left &&
    left + box.width <= plot.right &&
    top >= 0 &&
    top + HEIGHT <= plot.bottom &&
    taken.every(
      (other) =>
        Math.abs(other.top - top) >= HEIGHT - 1 ||
        other.left + other.width + GAP / 2 <= left ||
        left + box.width + GAP / 2 <= other.left,
    );
  const cost = ({ left, top }) =>
    Math.abs(left - box.left) * 0.75 + Math.max(box.top - top, 3 * (top - box.top));
  const places = taken.flatMap((other) => [
    { ...box, top: other.top - HEIGHT },
    { ...box, top: other.top + HEIGHT },
    { ...box, left: other.left - box.width - GAP },
    { ...box, left: other.left + other.width + GAP },
  ]);
  return [box, ...places].sort((one, other) => cost(one) - cost(other)).find(free) ?? box;
}
