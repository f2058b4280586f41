// Keeps the chart and its readout on the newest reply that has arrived, and says when it lags.

import { Chart } from "./chart.js";
import { loadPlotly } from "./plotly.js";
import { Readout } from "./readout.js";
import { Refusal, Replies } from "./replies.js";

const MOST_IN_TRAIL = 400;
const LATE_MS = 500;

export class Display {
  // The requests for every state since the one on show, oldest first. The last is the current one.
  #trail = [];
  #shown;
  #inReadout;
  #lateness;
  #ready = false;
  #drewThisFrame = false;

  constructor(root, { figures, plotly, revision }) {
    Object.assign(this, { root, plotly, revision });
    this.panels = [...root.querySelectorAll(".explorer-panel")];
    this.charts = this.panels.map((panel, index) => new Chart(panel, figures[index]));
    this.readout = new Readout(root);
    this.alert = root.querySelector(".explorer-alert");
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

  async appear() {
    if (this.#ready) return;
    try {
      await loadPlotly(this.plotly);
    } catch (error) {
      this.fail(error);
      return;
    }
    this.#ready = true;
    this.#shown = undefined;
    this.#refresh();
  }

  /** Asks to show the last of `urls`. Those before it were passed on the way, and may stand in. */
  want(urls, guesses = []) {
    this.#trail = [...this.#trail, ...urls].slice(-MOST_IN_TRAIL);
    this.replies.want(urls.at(-1), guesses);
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

  fail(error, remedy = error instanceof Refusal ? "" : "retry") {
    this.root.classList.add("failed");
    this.alert.dataset.remedy = remedy;
    const caveat = remedy === "retry" ? " What you see is out of date." : "";
    this.alert.querySelector("p").textContent = error.message + caveat;
  }

  get failed() {
    return this.root.classList.contains("failed");
  }

  /** Draws the newest reply in the trail: at once, but no more than once in an animation frame. */
  #refresh() {
    if (this.#drewThisFrame) return;
    const newest = this.#trail.findLastIndex((url) => this.replies.has(url));
    const current = newest === this.#trail.length - 1;
    this.#markWaiting(!current, newest >= 0 && this.#trail[newest] !== this.#shown);
    if (newest < 0) return;
    this.#trail = this.#trail.slice(newest);
    if (current && this.failed && this.#ready) this.#recover();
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
      this.fail(new Error("This chart has changed since the page was loaded."), "reload");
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

  #recover() {
    this.root.classList.remove("failed");
    this.alert.querySelector("p").textContent = "";
  }
}
