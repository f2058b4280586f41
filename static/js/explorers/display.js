// Keeps the chart and its readout on the newest reply that has arrived, and says when it lags.

import { Chart } from "./chart.js";
import { Notice } from "./notice.js";
import { loadPlotly } from "./plotly.js";
import { Readout } from "./readout.js";
import { Refusal, Replies } from "./replies.js";

const MOST_IN_TRAIL = 400;
const LATE_MS = 500;
const PLOTLY_RETRY_MS = 5000;

export class Display {
  // The requests for every state since the one on show, oldest first. The last is the current one.
  #trail = [];
  #shown;
  #inReadout;
  #lateness;
  #plotlyRetry;
  #ready = false;
  #drewThisFrame = false;

  /** `onUnanswered` gets the error when the current state's request has no answer. */
  constructor(root, { figures, plotly, revision }, onUnanswered) {
    Object.assign(this, { root, plotly, revision, onUnanswered });
    this.panels = [...root.querySelectorAll(".explorer-panel")];
    this.charts = this.panels.map((panel, index) => new Chart(panel, figures[index]));
    this.readout = new Readout(root);
    this.notice = new Notice(root);
    this.replies = new Replies({
      onArrival: () => this.#refresh(),
      onFailure: (url, error) => url === this.#trail.at(-1) && this.fail(error),
    });
  }

  /** Keeps the reply that came with the page, whose words and table show it already. */
  start(url, reply) {
    this.replies.keep(url, JSON.stringify(reply));
    this.#inReadout = url;
  }

  /** The address of the reply on show. */
  get url() {
    return this.#inReadout;
  }

  /** Loads Plotly and draws, trying again for as long as it cannot be loaded. */
  async appear() {
    if (this.#ready) return;
    const error = await loadPlotly(this.plotly).catch((thrown) => thrown);
    this.notice.set("plotly", error?.message);
    clearTimeout(this.#plotlyRetry);
    if (error) {
      this.#plotlyRetry = setTimeout(() => this.appear(), PLOTLY_RETRY_MS);
      return;
    }
    this.#ready = true;
    this.#shown = undefined;
    this.#refresh();
  }

  remove() {
    clearTimeout(this.#plotlyRetry);
    for (const chart of this.charts) chart.remove();
  }

  /** Asks to show the last of `urls`. Those before it were passed on the way, and may stand in. */
  want(urls, guesses = []) {
    this.#trail = [...this.#trail, ...urls].slice(-MOST_IN_TRAIL);
    this.replies.want(urls.at(-1), guesses);
    this.#refresh();
  }

  /** Stops waiting for any other reply than the one on show. */
  giveUp() {
    this.#trail = [this.url];
    this.#refresh();
  }

  hold() {
    for (const chart of this.charts) chart.hold();
    this.readout.sentence.ariaBusy = true;
  }

  release() {
    for (const chart of this.charts) {
      chart.release();
      chart.draw();
    }
    this.readout.sentence.ariaBusy = false;
  }

  fail(error) {
    if (error instanceof Refusal) this.notice.set("refusal", error.message);
    else this.onUnanswered(error);
  }

  /** Draws the newest reply in the trail: at once, but no more than once in an animation frame. */
  #refresh() {
    if (this.#drewThisFrame) return;
    const newest = this.#trail.findLastIndex((url) => this.replies.has(url));
    const current = newest === this.#trail.length - 1;
    this.#markWaiting(!current, newest >= 0 && this.#trail[newest] !== this.#shown);
    if (newest < 0) return;
    this.#trail = this.#trail.slice(newest);
    if (current) this.notice.set("refusal");
    if (this.#trail[0] !== this.#shown) this.#draw(this.#trail[0]);
  }

  /** Sets the classes `waiting` and, in time, `late`. A chart that keeps moving is not late. */
  #markWaiting(waiting, moving) {
    this.root.classList.toggle("waiting", waiting);
    if (moving || !waiting) {
      clearTimeout(this.#lateness);
      this.#lateness = undefined;
      this.root.classList.toggle("late", false);
    }
    if (waiting) this.#lateness ??= setTimeout(() => this.root.classList.add("late"), LATE_MS);
  }

  #draw(url) {
    const reply = this.replies.get(url);
    if (reply.revision !== this.revision) {
      this.notice.set("outdated", "This chart has changed since the page was loaded.");
      return;
    }
    this.#shown = url;
    if (this.#ready) {
      for (const [index, chart] of this.charts.entries()) chart.draw(reply.view.frames[index]);
    }
    if (url !== this.#inReadout) this.readout.show(reply);
    this.#inReadout = url;
    this.#drewThisFrame = true;
    requestAnimationFrame(() => {
      this.#drewThisFrame = false;
      this.#refresh();
    });
  }
}
