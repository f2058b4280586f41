// What the student has typed into the number boxes. The server reads it; scripts never do.

import { download } from "./replies.js";

const TYPING_PAUSE_MS = 400;

export class Entries {
  #pause;
  #reading;
  #asked = 0;
  #answered = 0;

  constructor(boxes, explorer) {
    this.boxes = boxes;
    this.explorer = explorer;
    for (const box of boxes.values()) this.#bind(box);
  }

  /** Resolves once everything typed so far has been read. */
  async settled() {
    if (this.#pause) this.#read();
    await this.#reading;
  }

  /** Reads again any text that `state` does not agree with: a refused value may have room now. */
  review(state) {
    if (!this.#pause && this.#typed.some((box) => box.accepted !== state[box.name])) this.#read();
  }

  forget(names) {
    for (const name of names) this.boxes.get(name)?.forget();
  }

  /** Takes up again whatever was typed without a connection. */
  resume(state) {
    for (const box of this.boxes.values()) box.resume();
    this.review(state);
  }

  /** By parameter, what the student has typed, whether or not the server has read it. */
  get texts() {
    const boxes = this.#typed.filter((box) => box.input.value.trim());
    return Object.fromEntries(boxes.map(({ name, input }) => [name, input.value]));
  }

  get #typed() {
    return [...this.boxes.values()].filter((box) => box.typed);
  }

  get #query() {
    return `${new URLSearchParams(this.#typed.map((box) => [`_typed.${box.name}`, box.input.value]))}`;
  }

  #bind(box) {
    box.input.addEventListener("focus", () => this.explorer.player.stopIfMoving(box.name));
    box.input.addEventListener("input", () => {
      Object.assign(box, { typed: true, accepted: undefined });
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.#read(), TYPING_PAUSE_MS);
      this.explorer.begin(box.name);
      this.explorer.reportAnswer();
    });
    const finish = async () => {
      await this.settled();
      const { connection, isAnswer, state } = this.explorer;
      if (connection.lost && !isAnswer) box.putOff(state[box.name]);
      this.explorer.finish(box.name);
    };
    box.input.addEventListener("change", finish);
    // A form with no submit button does nothing on Enter in some browsers.
    box.input.addEventListener("keydown", (event) => event.key === "Enter" && finish());
  }

  #read() {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    if (this.#typed.length) this.#reading = this.#ask();
  }

  /** Has the server read all the typed texts together, since one may bound another, as N does m. */
  async #ask() {
    const { explorer } = this;
    const [turn, boxes, query, before] = [++this.#asked, this.#typed, this.#query, explorer.state];
    for (const box of boxes) box.input.ariaBusy = "true";
    const outcome = await download(`${explorer.startUrl}&${query}`).catch((error) => error);
    if (turn < this.#answered) return;
    this.#answered = turn;
    for (const box of boxes) box.input.ariaBusy = null;
    if (query !== this.#query) return;
    if (outcome instanceof Error) {
      explorer.display.fail(outcome);
      return;
    }
    const { values, errors } = JSON.parse(outcome);
    for (const box of boxes) {
      box.accepted = errors[box.name] ? undefined : values[box.name];
      box.ask(errors[box.name], values[box.name]);
    }
    // Anything else may have been moved meanwhile, by Play for one, and is not moved back.
    const isNews = ([name, value]) => this.boxes.get(name)?.typed || value !== before[name];
    explorer.enter(Object.fromEntries(Object.entries(values).filter(isNews)));
  }
}
