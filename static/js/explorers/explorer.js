// One explorer on the page: holds its state, and asks the server what that state looks like.

import { forget, recall, remember } from "../site/memory.js";
import { readAddress, valuesIn, writeAddress } from "./address.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Display } from "./display.js";
import { nextByDrag, nextByKey, passedOver } from "./lookahead.js";
import { Player } from "./player.js";
import { dragOnChart } from "./pointing.js";
import { moved } from "./slider.js";
import { keepInSight } from "./stage.js";

export class Explorer {
  // The state when the present gesture began. Moves apply to it, so that dragging N below m and
  // back, or typing 200 by way of 2, leaves m where it was.
  #gestureStart;
  #changing;
  #dragging = false;
  #lastPosition;
  #followsAddress;
  #memoryName;
  #answer; // as a slider task last heard it

  constructor(root) {
    const setup = JSON.parse(root.querySelector("script[data-setup]").textContent);
    const { api, revision, initial, state, prefix } = setup;
    Object.assign(this, { root, api, revision, initial, state });
    this.prefix = root.closest("[data-no-address]") ? null : prefix;
    this.isAlone = prefix === "";
    // On its own page the server has read the address, unless the page is the device's copy.
    this.#followsAddress = this.isAlone
      ? "offline" in document.documentElement.dataset
      : this.prefix;
    this.#memoryName = this.isAlone ? `explorer ${revision}` : root.id;
    // A problem's answer is never taken back, though the chart cannot follow it.
    this.isAnswer = root.closest(".problem-task") !== null;
    this.#answer = state;
    this.table = root.querySelector(".explorer-data");
    this.link = root.querySelector(".explorer-link");
    this.player = new Player(this);
    this.controls = new Controls(root, this, setup.fractions);
    this.connection = new Connection(this);
    this.display = new Display(root, setup, (error) => this.connection.lose(error));
    this.display.start(this.urlOf(state, false), setup.reply);
    this.display.panels.forEach((panel, index) => {
      const sliders = panel.dataset.drags
        ?.split(" ")
        .map((name) => this.controls.sliders.get(name));
      if (sliders) dragOnChart(panel, this.display.charts[index], sliders, this);
    });
    this.table.addEventListener("toggle", () => this.display.want([this.urlOf(this.state)]));
    root.addEventListener("answerrestore", ({ detail }) => this.#restoreAnswer(detail));
    keepInSight(root);
    this.#recall();
    this.followAddress();
  }

  /** Takes the state from the address. */
  followAddress() {
    const { prefix, initial } = this;
    const state = this.#followsAddress
      ? { ...initial, ...readAddress(prefix, initial) }
      : this.state;
    const changed = differences(state, this.state);
    // At first, a box may hold what was typed while the page was loading.
    if (this.#gestureStart) this.controls.entries.forget(changed);
    this.#show(state);
    this.#gestureStart = this.state;
    this.controls.entries.review(this.state);
  }

  /** Whether the page's address sets any of its parameters, in a lesson. */
  get isInAddress() {
    return Boolean(this.prefix) && Object.keys(readAddress(this.prefix, this.initial)).length > 0;
  }

  /** The address of the state to which the present gesture applies. */
  get startUrl() {
    return this.urlOf(this.#gestureStart, false);
  }

  get stateOnShow() {
    return valuesIn(new URL(this.display.url, location.href).searchParams, this.initial);
  }

  isOnShow(state) {
    return !differences(state, this.stateOnShow).length;
  }

  /** Whether `state` can be shown without asking the server. */
  canShow(state) {
    return this.display.replies.has(this.urlOf(state)) || this.isOnShow(state);
  }

  appear() {
    return this.display.appear();
  }

  redraw() {
    for (const chart of this.display.charts) chart.restyle();
  }

  remove() {
    this.player.stop();
    this.display.remove();
  }

  /** Keeps the reply on show in this tab, so that Back and reload need no connection. */
  remember() {
    const { url, replies } = this.display;
    if (this.isOnShow(this.initial)) forget(this.#memoryName);
    else if (replies.has(url)) {
      remember(this.#memoryName, { state: this.stateOnShow, reply: replies.get(url) });
    }
  }

  /** Sets the parameters in which `state` differs from the present one. */
  goTo(state) {
    const changed = differences(state, this.state);
    this.assign(Object.fromEntries(changed.map((name) => [name, state[name]])));
  }

  /** Sets several parameters at once, as a whole gesture. */
  assign(values) {
    this.controls.entries.forget(Object.keys(values));
    this.#show({ ...this.state, ...values });
    this.commit();
  }

  /** Takes up the values that the server has read from the boxes. */
  enter(values) {
    this.#show({ ...this.state, ...values });
    // The student has turned to another control meanwhile, whose moves must start from these.
    if (!this.controls.boxes.get(this.#changing)?.typed) this.#gestureStart = this.state;
    this.#writeAddress();
  }

  /** Tells a slider task what has changed. Text counts at once, as Check may come before it is read. */
  reportAnswer() {
    if (!this.isAnswer) return;
    const answer = { ...this.state, ...this.controls.entries.texts };
    const changes = differences(answer, this.#answer).map((name) => [name, answer[name]]);
    this.#answer = answer;
    const detail = Object.fromEntries(changes);
    this.root.dispatchEvent(new CustomEvent("answerchange", { detail, bubbles: true }));
  }

  /** Moves a slider to `value`, shows that state, and fetches those likely to come next. */
  slide(slider, value) {
    const direction = Math.sign(value - this.state[slider.name]);
    if (!direction) return;
    this.controls.entries.forget([slider.name]);
    this.begin(slider.name);
    const state = this.#with(slider.name, value);
    slider.show(state, true);
    const { latency } = this.display.replies;
    const stride = this.#dragging ? slider.position - (this.#lastPosition ?? slider.position) : 0;
    this.#lastPosition = slider.position;
    const guesses = stride ? [] : nextByKey(slider, value, direction, latency);
    const passed = this.#urls(slider, passedOver(slider, stride));
    this.#show(state, slider, passed, this.#urls(slider, guesses));
    if (stride && !this.table.open && !this.connection.lost) {
      this.display.replies.expect(this.#urls(slider, nextByDrag(slider, stride, latency)));
    }
    if (!this.#dragging) this.#writeAddress();
  }

  /** One step along a slider, if it has not reached its end. */
  advance(slider, direction) {
    const [value] = slider.beyond(this.state[slider.name], direction, 1);
    if (value === undefined) return false;
    this.slide(slider, value);
    this.commit();
    return true;
  }

  /** Fetches the states on either side of a slider, ready for an arrow key. */
  anticipate(slider) {
    this.begin(slider.name);
    if (this.connection.lost) return;
    const values = nextByKey(slider, this.state[slider.name], 0, 0);
    this.display.want([this.urlOf(this.state)], this.#urls(slider, values));
  }

  /** Starts a drag, during which the axes only grow. */
  grab({ button }) {
    if (button !== 0 || this.#dragging) return;
    this.player.stop();
    this.commit();
    this.controls.entries.settled(); // sent in mid-drag, its reply would move this slider back
    this.#dragging = true;
    this.#lastPosition = undefined;
    this.display.hold();
    const gesture = new AbortController();
    const release = () => {
      gesture.abort();
      this.#dragging = false;
      this.display.release();
      this.commit();
      const slider = this.controls.sliders.get(document.activeElement.dataset.param);
      if (slider?.input === document.activeElement) this.anticipate(slider);
    };
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, release, { signal: gesture.signal });
    }
  }

  /** Ends the present gesture. */
  commit() {
    if (this.#gestureStart === this.state) return;
    this.#gestureStart = this.state;
    this.#writeAddress();
    this.controls.entries.review(this.state);
  }

  /** Starts a gesture on a parameter, which ends any on another. */
  begin(name) {
    if (name !== this.#changing) this.commit();
    this.#changing = name;
  }

  /** Ends the gesture on a parameter, unless another has begun. */
  finish(name) {
    if (name === this.#changing) this.commit();
  }

  #writeAddress() {
    if (this.prefix !== null)
      writeAddress(this.prefix, this.state, this.prefix ? this.initial : {});
  }

  #with(name, value) {
    return moved(this.#gestureStart, this.controls.sliders, name, value);
  }

  /** Takes up what `remember` kept. With no address to give the state, that gives it too. */
  #recall() {
    const last = recall(this.#memoryName);
    if (!last) return;
    this.display.replies.keep(this.urlOf(last.state, false), JSON.stringify(last.reply));
    if (this.prefix === null && !this.isAnswer) this.state = last.state;
  }

  /** Shows a task's answer, given as pairs of a parameter and its text. */
  #restoreAnswer(texts) {
    const { boxes } = this.controls;
    const chosen = texts.filter(([name]) => !boxes.has(name));
    this.assign(valuesIn(new URLSearchParams(chosen), this.initial));
    for (const [name, text] of texts) {
      const box = boxes.get(name);
      if (box && (box.typed || Number(text) !== this.state[name])) box.type(text);
    }
  }

  #show(state, moving, passed = [], guesses = []) {
    if (this.connection.putsOff(state)) {
      this.controls.show(this.state, moving);
      return;
    }
    this.state = state;
    this.reportAnswer();
    this.controls.show(state, moving);
    if (this.link) this.link.search = new URLSearchParams(state);
    this.display.want([...passed, this.urlOf(state)], guesses);
  }

  #urls(slider, values) {
    return values.map((value) => this.urlOf(this.#with(slider.name, value)));
  }

  urlOf(state, withTable = this.table.open) {
    const query = new URLSearchParams({ ...state, _rev: this.revision });
    return `${this.api}?${query}${withTable ? "&_table=true" : ""}`;
  }
}

/** The names of the parameters in which two states differ. */
function differences(one, other) {
  return Object.keys(one).filter((name) => one[name] !== other[name]);
}
