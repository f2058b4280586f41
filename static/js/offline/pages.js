// Gets the pages of one revision of the course for saving, with as few requests as it can.

import { download } from "./download.js";

const { site } = self;

export class Pages {
  #index;
  #reply;
  #signal;
  #essentials;

  /** `reply` is a page that the server has just sent, if any. */
  constructor(index, reply, signal) {
    [this.#index, this.#reply, this.#signal] = [index, reply, signal];
  }

  /** Its `text` and `headers`, or nothing unless the server says that every student gets it. */
  async get(path) {
    if (!(path in this.#index.essentials)) return this.#shared(path);
    this.#essentials ??= await this.#shared(site.essentials);
    const { text, headers } = this.#essentials;
    return { text: JSON.parse(text)[path], headers };
  }

  async #shared(path) {
    const response = await this.#current(path);
    if (!response.ok || response.headers.get("Offline-Copy") !== "allowed") return;
    return { text: await response.text(), headers: response.headers };
  }

  async #current(path) {
    const isCurrent = (response) =>
      response.headers.get("Course-Revision") === this.#index.revision;
    const reply = this.#reply;
    if (reply && new URL(reply.url).pathname === path && isCurrent(reply)) return reply;
    const response = await download(path, "no-cache", this.#signal);
    if (isCurrent(response)) return response;
    throw new Error("The course has changed since its index was sent.");
  }
}
