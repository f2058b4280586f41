// An explorer without a connection. Its controls keep to the picture on show, and the state last
// asked for waits until the server, which is tried at growing intervals, answers again.

import { Refusal } from "./replies.js";

const PAUSE_MS = { first: 1000, longest: 8000 };

export class Connection {
  lost = false;
  #putOff;
  #pause = PAUSE_MS.first;
  #timer;
  #checking = false;

  constructor(explorer) {
    this.explorer = explorer;
  }

  /** Puts `state` off if it cannot be shown now, and says whether it did. */
  putsOff(state) {
    const { explorer } = this;
    this.#putOff = this.lost && !explorer.isAnswer && !explorer.canShow(state) ? state : undefined;
    if (!this.#putOff) return false;
    explorer.player.stop();
    this.check();
    return true;
  }

  /** Asks the server now, and acts on whether it answers. */
  async check() {
    if (this.#checking) return;
    const { explorer } = this;
    const url = explorer.urlOf(this.#putOff ?? explorer.state);
    this.#checking = true;
    const error = await explorer.display.replies.fetchAfresh(url).catch((thrown) => thrown);
    this.#checking = false;
    if (!explorer.root.isConnected) return;
    if (error && !(error instanceof Refusal)) this.lose(error);
    else if (this.lost) this.#restore();
  }

  lose(error) {
    const { explorer } = this;
    this.lost = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#pause = Math.min(2 * this.#pause, PAUSE_MS.longest);
      this.check();
    }, this.#pause);
    explorer.display.notice.set("connection", error.message);
    if (explorer.isAnswer) return;
    const { state } = explorer;
    explorer.player.stop();
    explorer.display.giveUp();
    if (explorer.isOnShow(state)) return;
    explorer.goTo(explorer.stateOnShow);
    this.#putOff = state;
  }

  #restore() {
    const { explorer } = this;
    this.lost = false;
    this.#pause = PAUSE_MS.first;
    clearTimeout(this.#timer);
    explorer.display.notice.set("connection");
    explorer.goTo(this.#putOff ?? explorer.state);
    explorer.controls.entries.resume(explorer.state);
  }
}
