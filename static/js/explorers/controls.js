// The form: shows the state in its inputs, and turns what the student does into changes of state.

import { Slider } from "./slider.js";
import { doubtAbout, meantBy, takeAnyNumber } from "./typing.js";

const ARROWS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };
const TYPING_PAUSE_MS = 300;

export class Controls {
  #typing;

  constructor(form, explorer) {
    this.form = form;
    this.explorer = explorer;
    this.fields = [...form.querySelectorAll("input[name]:not([type=hidden])")];
    this.presets = [...form.querySelectorAll("[data-preset]")];
    this.answers = [...form.querySelectorAll("[data-answers]")];
    const sliders = [...form.querySelectorAll("input[type=range]")].map((each) => new Slider(each));
    this.sliders = new Map(sliders.map((slider) => [slider.name, slider]));
    for (const slider of sliders) this.#bindSlider(slider);
    for (const field of this.fields) this.#bindField(field);
    form.addEventListener("click", (event) => this.#press(event));
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  /** `source` is the input that the change came from, which is left as the student has it. */
  show(state, source) {
    for (const slider of this.sliders.values()) slider.show(state, slider.input === source);
    for (const field of this.fields) {
      const value = state[field.name];
      if (field.type === "radio") field.checked = field.value === value;
      else if (field.type === "checkbox") field.checked = value;
      else if (field === source || (value === "" && doubtAbout(field))) continue;
      else Object.assign(field, { type: "number", value });
    }
    for (const preset of this.presets) {
      const values = Object.entries(JSON.parse(preset.dataset.preset));
      const current = values.every(([name, value]) => state[name] === value);
      preset.ariaCurrent = current || null;
    }
    for (const row of this.answers) showAnswers(row, state[row.dataset.answers]);
  }

  markInvalid(names) {
    for (const field of this.fields) field.ariaInvalid = names.includes(field.name) || null;
    for (const name of names) this.sliders.get(name)?.unstretch();
  }

  /** A refusal as the student would put it: with labels for names, and what they really typed. */
  asLabelled(message) {
    const doubt = this.fields.map(doubtAbout).find(Boolean);
    if (doubt) return doubt;
    const label = (name) => this.fields.find((field) => field.name === name)?.dataset.label ?? name;
    return message.replace(/\w+(?= must be|, which is)/g, label);
  }

  #bindSlider(slider) {
    const { input } = slider;
    const { explorer } = this;
    input.addEventListener("input", () => explorer.slide(slider, slider.valueAt(slider.position)));
    input.addEventListener("change", () => explorer.commit());
    input.addEventListener("pointerdown", (event) => explorer.grab(event));
    input.addEventListener("focus", () => explorer.anticipate(slider));
    // The browser's own step can land on a position that stands for the same value.
    if (slider.log) input.addEventListener("keydown", (event) => this.#step(slider, event));
  }

  #bindField(field) {
    const apply = () => {
      clearTimeout(this.#typing);
      const value = valueIn(field);
      if (value !== undefined) this.explorer.set(field.name, value, field);
    };
    field.addEventListener("change", () => {
      if (field.checked && field.dataset.brings) {
        this.explorer.assign(JSON.parse(field.dataset.brings));
      }
      apply();
      this.explorer.commit();
    });
    if (field.type !== "number") return;
    takeAnyNumber(field);
    field.addEventListener("input", () => {
      clearTimeout(this.#typing);
      if (field.value) this.#typing = setTimeout(apply, TYPING_PAUSE_MS);
    });
    const slider = this.sliders.get(field.name);
    field.addEventListener("keydown", (event) => {
      if (slider && ["ArrowUp", "ArrowDown"].includes(event.key)) this.#step(slider, event);
    });
  }

  #step(slider, event) {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    clearTimeout(this.#typing);
    this.explorer.advance(slider, ARROWS[event.key]);
  }

  #press(event) {
    const button = event.target.closest("button, a");
    if (!button || event.ctrlKey || event.metaKey) return;
    const { explorer } = this;
    const { preset, action, name, index } = button.dataset;
    const value = explorer.state[name];
    const actions = {
      reset: () => explorer.assign(explorer.initial),
      retry: () => explorer.retry(),
      reload: () => location.reload(),
      reseed: () => explorer.assign({ [name]: (Number(value) + 1) % 1e9 }),
      advance: () => explorer.advance(this.sliders.get(name), 1),
      play: () => explorer.player.toggle(this.sliders.get(name), button),
      toggle: () => explorer.assign({ [name]: toggled(value, Number(index)) }),
      append: () => explorer.assign({ [name]: `${value}0`.slice(0, button.dataset.most) }),
      remove: () => explorer.assign({ [name]: value.slice(0, -1) }),
    };
    if (!preset && !action) return;
    event.preventDefault();
    if (action !== "play") explorer.player.stop();
    if (preset) explorer.assign(JSON.parse(preset));
    else actions[action]();
  }
}

function valueIn(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "text") return meantBy(field);
  return field.type === "number" && field.value ? field.valueAsNumber : field.value;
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
