// The form: shows the state in its inputs, and turns what the student does into changes of state.

import { Box } from "./box.js";
import { Entries } from "./entries.js";
import { dragOnTrack } from "./pointing.js";
import { Slider } from "./slider.js";

const ARROWS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

export class Controls {
  constructor(form, explorer, fractions) {
    const all = (selector) => [...form.querySelectorAll(selector)];
    const byName = (parts) => new Map(parts.map((part) => [part.name, part]));
    const boxOf = (input) => {
      const question = form.querySelector(`[data-question="${input.name}"]`);
      return new Box(input, question, explorer.state[input.name], new Map(fractions));
    };
    this.explorer = explorer;
    this.sliders = byName(all("input[type=range]").map((input) => new Slider(input)));
    this.boxes = byName(all("input[data-label]").map(boxOf));
    this.entries = new Entries(this.boxes, explorer);
    this.options = all("input[type=radio], input[type=checkbox]");
    this.presets = all("[data-preset]");
    this.answers = all("[data-answers]");
    this.oneMore = all("[data-action=advance]");
    for (const slider of this.sliders.values()) this.#bindSlider(slider);
    for (const box of this.boxes.values()) {
      box.input.addEventListener("keydown", (event) => this.#stepBox(box, event));
    }
    for (const option of this.options)
      option.addEventListener("change", () => this.#choose(option));
    form.addEventListener("click", (event) => this.#press(event));
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  /** Shows the state in every control. `moving` is the slider that the change came from, if any. */
  show(state, moving) {
    for (const [name, box] of this.boxes) box.show(state[name]);
    for (const [name, slider] of this.sliders) {
      slider.show(state, slider === moving);
      slider.input.setAttribute("aria-valuetext", this.boxes.get(name).textFor(state[name]));
    }
    for (const option of this.options) {
      const value = state[option.name];
      option.checked = option.type === "radio" ? option.value === value : value;
    }
    for (const preset of this.presets) {
      preset.ariaCurrent = holds(state, JSON.parse(preset.dataset.preset)) || null;
    }
    for (const button of this.oneMore) {
      const { name } = button.dataset;
      button.disabled = this.boxes.get(name).next(state[name], 1) === undefined;
    }
    for (const row of this.answers) showAnswers(row, state[row.dataset.answers]);
  }

  #bindSlider(slider) {
    const { input } = slider;
    const { explorer } = this;
    dragOnTrack(slider, explorer);
    input.addEventListener("change", () => explorer.commit());
    input.addEventListener("focus", () => explorer.anticipate(slider));
    // The browser's own step can land on a position that stands for the same value.
    if (!slider.log) return;
    input.addEventListener("keydown", (event) => {
      if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      explorer.advance(slider, ARROWS[event.key]);
    });
  }

  /** Steps from the number that was typed. Text that was refused stays as it is. */
  async #stepBox(box, event) {
    if (!["ArrowUp", "ArrowDown"].includes(event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    await this.entries.settled();
    if (!box.typed || box.accepted !== undefined) this.#step(box.name, ARROWS[event.key]);
  }

  /** One step along the slider. A count carries on past its slider's end, or without a slider. */
  #step(name, direction) {
    const { explorer } = this;
    const slider = this.sliders.get(name);
    if (slider && (explorer.advance(slider, direction) || slider.atMost)) return;
    const next = this.boxes.get(name).next(explorer.state[name], direction);
    if (next !== undefined) explorer.assign({ [name]: next });
  }

  /** Selects an option. Its dependent defaults replace the last one's, unless they were set. */
  #choose(option) {
    const { name, type, value, checked } = option;
    const { state } = this.explorer;
    const last = this.options.find((each) => each.name === name && each.value === state[name]);
    const [old, fresh] = [last, option].map((each) => JSON.parse(each?.dataset.defaults ?? "{}"));
    const typed = Object.keys(fresh).some((other) => this.boxes.get(other)?.typed);
    const defaults = holds(state, old) && !typed ? fresh : {};
    this.explorer.assign({ ...defaults, [name]: type === "radio" ? value : checked });
  }

  async #press(event) {
    const button = event.target.closest("[data-preset], [data-action]");
    if (!button || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { explorer } = this;
    const { preset, action, name, index } = button.dataset;
    // "One more" straight after typing 50 must give 51.
    if (this.boxes.get(name)?.typed) await this.entries.settled();
    const value = explorer.state[name];
    const actions = {
      reset: () => explorer.assign(explorer.initial),
      reload: () => location.reload(),
      reseed: () => explorer.assign({ [name]: (Number(value) + 1) % 1e9 }),
      advance: () => this.#step(name, 1),
      play: () => explorer.player.toggle(this.sliders.get(name), button),
      toggle: () => explorer.assign({ [name]: toggled(value, Number(index)) }),
      append: () => explorer.assign({ [name]: `${value}0`.slice(0, button.dataset.most) }),
      remove: () => explorer.assign({ [name]: value.slice(0, -1) }),
    };
    if (action !== "play") explorer.player.stop();
    if (preset) explorer.assign(JSON.parse(preset));
    else actions[action]();
  }
}

function holds(state, values) {
  return Object.entries(values).every(([name, value]) => state[name] === value);
}

function toggled(answers, index) {
  return [...answers].with(index, answers[index] === "1" ? "0" : "1").join("");
}

function showAnswers(row, answers) {
  row.querySelectorAll("[data-index]").forEach((toggle, index) => {
    toggle.hidden = index >= answers.length;
    toggle.ariaPressed = answers[index] === "1";
  });
}
