// Unsaved text, kept in the browser. sessionStorage keeps two tabs on one file apart through a
// reload; localStorage outlives the tab.
const prefixOf = (course) => `studyguide-unsaved ${JSON.stringify(course)} `;

/** The files of a course that have unsaved text. */
export function unsavedPaths(course) {
  const prefix = prefixOf(course);
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length));
  } catch {
    return []; // storage is switched off
  }
}

export class Unsaved {
  #key;
  #written = null;

  constructor(course, path) {
    this.#key = prefixOf(course) + path;
  }

  /** What was last kept, or null. */
  find() {
    try {
      this.#written = sessionStorage.getItem(this.#key) ?? localStorage.getItem(this.#key);
      return JSON.parse(this.#written);
    } catch {
      return null; // storage is switched off
    }
  }

  /** False if the browser has no room, or no storage. */
  keep(work) {
    try {
      const written = JSON.stringify(work);
      sessionStorage.setItem(this.#key, written);
      localStorage.setItem(this.#key, written);
      this.#written = written;
      return true;
    } catch {
      return false;
    }
  }

  /** Leaves alone whatever another tab has kept since. */
  forget() {
    if (this.#written === null) return;
    sessionStorage.removeItem(this.#key);
    if (localStorage.getItem(this.#key) === this.#written) localStorage.removeItem(this.#key);
    this.#written = null;
  }
}
