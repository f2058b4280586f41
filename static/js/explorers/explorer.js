// One explorer on the page: holds its state, and asks the server what that state looks like.

import { readAddress, writeAddress } from "./address.js";
import { Controls } from "./controls.js";
import { Display } from "./display.js";
import { nextByDrag, nextByKey, passedOver } from "./lookahead.js";
import { Player } from "./player.js";
import { dragOnChart } from "./pointing.js";
import { moved } from "./slider.js";

export class Explorer {
  // The state when the present gesture began. Moves apply to it, so that dragging N below m and
  // back, or typing 200 by way of 2, leaves m where it was.
  #gestureStart;
  #changing;
  #dragging = false;
  #lastPosition;

  constructor(root) {
    const setup = JSON.parse(root.querySelector("script[data-setup]").textContent);
    const { api, revision, initial, state, prefix } = setup;
    Object.assign(this, { root, api, revision, initial, state });
    this.prefix = root.closest("[data-no-address]") ? null : prefix;
    this.table = root.querySelector(".explorer-data");
    this.link = root.querySelector(".explorer-link");
    this.player = new Player(this);
    this.controls = new Controls(root, this, setup.fractions);
    this.display = new Display(root, setup);
    this.display.start(this.#url(state, false), setup.reply);
    this.display.panels.forEach((panel, index) => {
      const sliders = panel.dataset.drags
        ?.split(" ")
        .map((name) => this.controls.sliders.get(name));
      if (sliders) dragOnChart(panel, this.display.charts[index], sliders, this);
    });
    this.table.addEventListener("toggle", () => this.display.want([this.#url(this.state)]));
    this.followAddress();
  }

  /** Takes the state from the address, in a lesson. On its own page the server has done that. */
  followAddress() {
    const { prefix, initial } = this;
    const state = prefix ? { ...initial, ...readAddress(prefix, initial) } : this.state;
    const changed = Object.keys(state).filter((name) => state[name] !== this.state[name]);
    // At first, a box may hold what was typed while the page was loading.
    if (this.#gestureStart) this.controls.entries.forget(changed);
    this.#gestureStart = state;
    this.#show(state);
    this.controls.entries.review(state);
  }

  /** The address of the state to which the present gesture applies. */
  get startUrl() {
    return this.#url(this.#gestureStart, false);
  }

  appear() {
    return this.display.appear();
  }

  redraw() {
    for (const chart of this.display.charts) chart.restyle();
  }

  remove() {
    this.player.stop();
    for (const chart of this.display.charts) chart.remove();
  }

  retry() {
    if (!this.display.failed) return;
    this.appear();
    this.display.want([this.#url(this.state)]);
    this.controls.entries.review(this.state);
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
    if (stride && !this.table.open) {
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
    const values = nextByKey(slider, this.state[slider.name], 0, 0);
    this.display.want([this.#url(this.state)], this.#urls(slider, values));
  }

  /** Starts a drag, during which the axes hold still. */
  grab({ button }) {
    if (button !== 0 || this.#dragging) return;
    this.player.stop();
    this.commit();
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

  #show(state, moving, passed = [], guesses = []) {
    const isNew = Object.keys(state).some((name) => state[name] !== this.state[name]);
    this.state = state;
    if (isNew)
      this.root.dispatchEvent(new CustomEvent("statechange", { detail: state, bubbles: true }));
    this.controls.show(state, moving);
    if (this.link) this.link.search = new URLSearchParams(state);
    this.display.want([...passed, this.#url(state)], guesses);
  }

  #urls(slider, values) {
    return values.map((value) => this.#url(this.#with(slider.name, value)));
  }

  #url(state, withTable = this.table.open) {
    const query = new URLSearchParams({ ...state, _rev: this.revision });
    return `${this.api}?${query}${withTable ? "&_table=true" : ""}`;
  }
}
