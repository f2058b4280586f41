// The one cache that holds a course's saved pages and files, and the record of what belongs in it.

import { storagePrefix } from "../site/prefix.js";

const NOTHING_YET = {
  index: null, // the server's list of what may be kept
  checked: 0, // when that was fetched
  opened: [], // the lectures and explorers that the student has opened
  whole: false, // whether they asked for every lecture
  kept: [], // the images and fonts of their flashcards
  isSettled: false, // whether the cache matches all of the above
};

export class Copies {
  #prefix;

  /** `site` has the course's key and the path of its home page. */
  constructor(site) {
    this.#prefix = storagePrefix(site);
    /** Also the name of the lock that is held while they change. */
    this.name = `${this.#prefix}copies`;
    this.notes = { record: `${site.home}?record`, theme: `${site.home}?theme` };
  }

  /** Unlike opening the cache, this never creates it. */
  match(address) {
    return caches.match(address, { cacheName: this.name }).catch(() => undefined);
  }

  async put(address, response) {
    await (await caches.open(this.name)).put(address, response);
  }

  async delete(address) {
    await (await caches.open(this.name)).delete(address);
  }

  /** Deletes this cache and the course's others, such as that of its flashcards. */
  async deleteAll() {
    const ours = (await caches.keys()).filter((name) => name.startsWith(this.#prefix));
    for (const name of ours) await caches.delete(name);
  }

  /** The paths of the saved pages and files. */
  async paths() {
    const keys = (await caches.has(this.name)) ? await (await caches.open(this.name)).keys() : [];
    return keys.flatMap(({ url }) => (url.includes("?") ? [] : new URL(url).pathname));
  }

  async record() {
    return { ...NOTHING_YET, ...(await this.read("record")) };
  }

  async read(note) {
    return (await this.match(this.notes[note]))?.json();
  }

  write(note, value) {
    return this.put(this.notes[note], new Response(JSON.stringify(value)));
  }
}
