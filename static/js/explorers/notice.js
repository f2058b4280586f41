// The line under the chart that says why it is not keeping up.

// Where several hold at once, the first of these is shown.
const CAUSES = ["outdated", "connection", "refusal", "plotly"];

export class Notice {
  #messages = {};

  constructor(root) {
    this.root = root;
    this.words = root.querySelector(".explorer-alert p");
    this.reload = root.querySelector("[data-action=reload]");
  }

  /** Sets the message for one of the `CAUSES`, or without a message withdraws it. */
  set(cause, message) {
    if (message === this.#messages[cause]) return;
    this.#messages[cause] = message;
    const { outdated, connection, refusal } = this.#messages;
    const words = CAUSES.map((each) => this.#messages[each]).find(Boolean) ?? "";
    // Written again, it would be read out again.
    if (this.words.textContent !== words) this.words.textContent = words;
    this.reload.hidden = !outdated;
    this.root.classList.toggle("failed", Boolean(outdated || refusal));
    this.root.classList.toggle("disconnected", Boolean(connection));
  }
}
