// A number box: a plain text box, with room under it for the server's question about its text.

export class Box {
  /** Whether the text is the student's own. If so, only a move of this parameter replaces it. */
  typed;
  /** The number that the server read the text as, if it has accepted it. */
  accepted;
  /** Text that could not be read for want of a connection, and waits for one. */
  #unread;
  #value;

  /** `fractions` has the text, such as 1/96, for values whose decimals never end. */
  constructor(input, question, value, fractions) {
    Object.assign(this, { input, question, fractions, name: input.name });
    this.#value = value;
    // The student may have started before this script arrived.
    this.typed = "typed" in input.dataset || input.value !== input.defaultValue;
  }

  show(value) {
    if (this.typed || value === this.#value) return;
    this.#value = value;
    this.input.value = this.textFor(value);
  }

  textFor(value) {
    const endless = Number(value.toPrecision(12)) !== value;
    return this.fractions.get(value) ?? (endless ? `≈${Number(value.toPrecision(6))}` : `${value}`);
  }

  /** Enters text as if the student had. */
  type(text) {
    this.input.value = text;
    for (const type of ["input", "change"]) this.input.dispatchEvent(new Event(type));
  }

  /** Drops what was typed, so that the box shows the parameter's value again. */
  forget() {
    this.#unread = undefined;
    if (!this.typed) return;
    this.typed = false;
    this.#value = undefined;
    this.input.ariaBusy = null;
    this.ask();
  }

  /** Sets aside text that the server has not read, and shows `value` until `resume`. */
  putOff(value) {
    if (!this.typed || this.accepted !== undefined || this.input.ariaInvalid) return;
    const text = this.input.value;
    this.forget();
    this.show(value);
    this.#unread = text;
  }

  resume() {
    if (this.#unread !== undefined && !this.typed) {
      this.input.value = this.#unread;
      this.typed = true;
    }
    this.#unread = undefined;
  }

  /** Shows the server's objection and the value in use meanwhile, or without one clears them. */
  ask(error, value) {
    this.input.ariaInvalid = error ? "true" : null;
    const words = error ? `${error.question} The chart uses ${this.textFor(value)} for now.` : "";
    const choices = error?.suggestions ?? [];
    // Written again, it would be read out again, and a button would vanish under a finger.
    if (this.question.textContent === words + choices.join("")) return;
    this.question.textContent = words;
    if (choices.length) this.question.append(document.createElement("br"));
    for (const text of choices) this.question.append(this.#suggestion(text));
  }

  /** For a count, the next whole number on one side of `value`, if that is within its limits. */
  next(value, direction) {
    const { min, max } = this.input.dataset;
    const next = value + direction;
    return next >= Number(min) && next <= Number(max) ? next : undefined;
  }

  #suggestion(text) {
    const button = document.createElement("button");
    Object.assign(button, { type: "button", className: "chip", textContent: text });
    button.addEventListener("click", () => {
      this.input.focus();
      this.type(text);
    });
    return button;
  }
}
