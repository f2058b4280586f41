// Unsaved text, kept in localStorage as one record for each tab that has some.
//
// A tab writes only to a record whose Web Lock it holds, so no tab can overwrite another's. The
// browser releases the lock when the tab closes or crashes, and another may then take the record.
// sessionStorage names the tab's own record, so that a reload finds the same one.

const RELOAD_MS = 1500; // how long the page before a reload may take to release its lock

const prefixOf = (course) => `studyguide-unsaved ${JSON.stringify(course)} `;
const newKey = (name) => `${name}\n${crypto.randomUUID()}`; // no path has a line break
const nameOf = (key) => key.split("\n")[0];

/** What `action` returns, or `otherwise` if storage is full or switched off. */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const storedKeys = () => attempt(() => Object.keys(localStorage), []);
const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key)), null);
const remove = (key) => attempt(() => localStorage.removeItem(key));

function write(key, record) {
  return attempt(() => {
    localStorage.setItem(key, JSON.stringify(record));
    return true;
  }, false);
}

/** Resolves to a function that releases the lock, or to null if it cannot be had. */
function lock(key, options = {}) {
  return new Promise((resolve) => {
    navigator.locks.request(key, options, () => new Promise(resolve)).catch(() => resolve(null));
  });
}

/** The files of a course that have unsaved text. */
export function unsavedPaths(course) {
  const prefix = prefixOf(course);
  const keys = storedKeys().filter((key) => key.startsWith(prefix));
  return [...new Set(keys.map((key) => nameOf(key).slice(prefix.length)))];
}

export class Unsaved {
  #names;
  #key;
  #release;

  /** `paths` is the file's path, and then any that it had before being renamed. */
  constructor(course, paths) {
    this.#names = paths.map((path) => prefixOf(course) + path);
    for (const name of this.#names) attempt(() => upgrade(name));
    this.#key = newKey(this.#names[0]);
    this.#release = lock(this.#key);
  }

  /** Stores this tab's text. False if the browser has no room, or no storage. */
  keep(work) {
    attempt(() => sessionStorage.setItem(`${this.#names[0]}\n`, this.#key));
    return write(this.#key, { ...work, at: Date.now() });
  }

  forget() {
    remove(this.#key);
  }

  /** The file's other records, newest first. Those left with `savedText` in them are dropped. */
  async others(savedText) {
    const { held } = await navigator.locks.query().catch(() => ({ held: [] }));
    // A lock that this tab has just released may still be listed.
    const self = held.find(({ name }) => name === this.#key)?.clientId;
    const inUse = new Set(held.filter(({ clientId }) => clientId !== self).map(({ name }) => name));
    const records = [];
    for (const key of this.#otherKeys()) {
      const record = { ...read(key), key, inUse: inUse.has(key) };
      if (record.text !== savedText) records.push(record);
      else if (!record.inUse) remove(key);
    }
    return records.filter((record) => record.opened).sort((one, other) => other.at - one.at);
  }

  /** The record to carry on with: this tab's own before a reload, or the newest that was left. */
  async toResume(savedText) {
    const own = this.#names.map((name) => attempt(() => sessionStorage.getItem(`${name}\n`)));
    const records = (await this.others(savedText)).filter(({ aside }) => !aside);
    return records.find(({ key }) => own.includes(key)) ?? records.find(({ inUse }) => !inUse);
  }

  /** Makes a record this tab's own, and resolves to its content. Null if another tab holds it. */
  async take({ key }) {
    const release = await lock(key, { signal: AbortSignal.timeout(RELOAD_MS) });
    const record = release && read(key);
    if (!record) return release?.() ?? null;
    (await this.#release)?.();
    [this.#key, this.#release] = [key, release];
    return record;
  }

  /** Stops the records that no tab is using from being resumed unasked. */
  async setAllAside() {
    for (const { key, inUse, ...record } of await this.others()) {
      if (!inUse) write(key, { ...record, aside: true });
    }
  }

  #otherKeys() {
    return storedKeys().filter((key) => key !== this.#key && this.#names.includes(nameOf(key)));
  }
}

/** The first release kept one text under the bare name in each storage. Each becomes a record. */
function upgrade(name) {
  const own = sessionStorage.getItem(name);
  for (const stored of new Set([localStorage.getItem(name), own])) {
    if (stored === null) continue;
    const key = newKey(name);
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(stored), at: 0 }));
    if (stored === own) sessionStorage.setItem(`${name}\n`, key);
  }
  localStorage.removeItem(name);
  sessionStorage.removeItem(name);
}
