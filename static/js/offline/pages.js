// Gets the index and the pages that are to be saved, with as few requests as it can.

import { download } from "./download.js";

const { site } = self;

/** The course has changed since its index was fetched. */
export class OutdatedIndex extends Error {}

export class Pages {
  #reply;
  #signal;
  #essentials; // their reply, which has the index too

  /** `reply` is a page that the server has just sent, if any. */
  constructor(reply, signal) {
    [this.#reply, this.#signal] = [reply, signal];
  }

  /** Null if the passcode is needed. A device with no index yet needs the essentials as well. */
  async index(isFirst) {
    const address = isFirst ? site.essentials : site.index;
    const response = await download(address, "no-cache", this.#signal);
    if (!response.headers.has("Course-Revision")) throw new Error("This is not our server.");
    if (response.status === 401) return null;
    if (!isFirst) return response.json();
    this.#essentials = response.clone();
    return (await response.json()).index;
  }

  /** Its `text` and `headers`, or nothing unless the server says that every student gets it. */
  async get(path, index) {
    const isEssential = path in index.essentials;
    const response = isEssential ? await this.#allEssentials() : await this.#page(path, index);
    if (!isCurrent(response, index)) throw new OutdatedIndex();
    if (!response.ok || response.headers.get("Offline-Copy") !== "allowed") return;
    const text = isEssential ? (await response.json()).pages[path] : await response.text();
    return { text, headers: response.headers };
  }

  async #allEssentials() {
    this.#essentials ??= await download(site.essentials, "no-cache", this.#signal);
    return this.#essentials.clone();
  }

  /** The page that the student is reading is at hand, or else in the browser's own cache. */
  async #page(path, index) {
    if (path.startsWith(site.explorers)) {
      // The one at hand has the student's settings in it.
      const address = `${site.offline}?explorer=${path.slice(site.explorers.length)}`;
      return download(address, "no-cache", this.#signal);
    }
    const isAtHand = this.#reply && new URL(this.#reply.url).pathname === path;
    const known = isAtHand ? this.#reply : await download(path, "force-cache", this.#signal);
    return isCurrent(known, index) ? known : download(path, "no-cache", this.#signal);
  }
}

const isCurrent = ({ headers }, { revision }) => headers.get("Course-Revision") === revision;
