// A range input, and the values that its positions stand for.

export class Slider {
  #value;

  constructor(input) {
    const { param, end, atMost, below } = input.dataset;
    Object.assign(this, { input, name: param, end: Number(end), atMost, below });
    this.log = "log" in input.dataset;
    this.whole = "whole" in input.dataset;
    this.start = Number(input.min);
    this.step = Number(input.step);
  }

  /** Positions count steps from the left end. */
  get position() {
    return Math.round((this.input.valueAsNumber - this.start) / this.step);
  }

  get last() {
    return Math.floor((Number(this.input.max) - this.start) / this.step + 1e-9);
  }

  valueAt(position) {
    const along = Number((this.start + position * this.step).toFixed(15));
    const value = Number(this.log ? (10 ** along).toPrecision(2) : along.toPrecision(12));
    return this.whole ? Math.round(value) : value;
  }

  /** The value at the position closest to `value`. */
  snap(value) {
    const position = Math.round((this.#along(value) - this.start) / this.step);
    return this.valueAt(Math.max(0, Math.min(position, this.last)));
  }

  /**
   * For a finger that lands at `start`, a function from its x in the window to a value.
   * One that lands on the thumb carries it from where it is, so that a touch alone moves nothing.
   */
  gripAt(start) {
    const { left, width } = this.input.getBoundingClientRect();
    const thumb = Number.parseFloat(getComputedStyle(this.input).getPropertyValue("--thumb"));
    const [position, value] = [this.position, this.#value];
    const spacing = (width - thumb) / (this.last || 1);
    const centre = left + thumb / 2 + position * spacing;
    const origin = Math.abs(start - centre) <= thumb / 2 ? start : centre;
    return (x) => {
      const reached = position + Math.round((x - origin) / spacing);
      return x === origin ? value : this.valueAt(Math.max(0, Math.min(reached, this.last)));
    };
  }

  /** The nearest values on one side of `value`. On a log scale, small counts share positions. */
  beyond(value, direction, count) {
    const values = [];
    let latest = value;
    for (let at = this.position; at >= 0 && at <= this.last; at += direction) {
      if (values.length === count) break;
      const next = this.valueAt(at);
      if (Math.sign(next - latest) !== direction) continue;
      values.push(next);
      latest = next;
    }
    return values;
  }

  /** Moves the thumb. A value past the end stretches the slider, and dragging never shrinks it. */
  show(state, inUse) {
    const value = state[this.name];
    const along = this.#along(value);
    if (this.atMost) this.input.max = state[this.atMost];
    else if (!inUse && value !== this.#value) this.input.max = Math.max(this.end, along);
    this.#value = value;
    if (this.valueAt(this.position) !== value) this.input.value = Math.max(along, this.start);
    this.input.style.setProperty("--filled", this.position / (this.last || 1));
  }

  #along(value) {
    return this.log ? Math.log10(Math.max(value, Number.MIN_VALUE)) : value;
  }
}

/** `state` with one value changed, and the values that must stay above or below it moved along. */
export function moved(state, sliders, name, value) {
  const next = { ...state, [name]: value };
  const above = sliders.get(name)?.below;
  if (above && next[above] < value) next[above] = value;
  // Last first, so that a chain such as low ≤ high ≤ n settles from the top.
  for (const slider of [...sliders.values()].reverse()) {
    if (slider.name === name) continue;
    for (const upper of [slider.atMost, slider.below]) {
      if (next[slider.name] > next[upper]) next[slider.name] = next[upper];
    }
  }
  return next;
}
