// What scripts keep on the device. Every name starts with the course and its path, since one host
// may serve several courses, and so that deleting a student's data can find it all.

import { storagePrefix } from "./prefix.js";

const { course, home } = document.documentElement.dataset;
const PREFIX = storagePrefix({ course, home });

/** Whether the server has asked, by a cookie, for this course to be cleared from the device. */
export const mustClear = document.cookie
  .split("; ")
  .some(
    (cookie) => attempt(() => decodeURIComponent(cookie)) === `studyguide-clear=${course}${home}`,
  );

/** Whether the device was cleared as this page came or since. Such a page keeps nothing. */
export let isCleared = false;

// Before any other script runs, or it might send a waiting grade and so begin a new history.
if (mustClear || history.state?.isCleared) clearStored();

/** The name for one of this course's caches, locks or channels. */
export const storageName = (name) => PREFIX + name;

/** JSON values of one kind, by name. It never throws: storage may be full or switched off. */
export class Stored {
  #prefix;
  #area;

  /** `area` is "localStorage", or "sessionStorage" for what belongs to one tab. */
  constructor(kind, area = "localStorage") {
    this.#prefix = storageName(`${kind} `);
    this.#area = area;
  }

  /** The value, or null. */
  get(name) {
    return attempt(() => JSON.parse(window[this.#area].getItem(this.#prefix + name)), null);
  }

  /** Returns whether the value was kept. */
  set(name, value) {
    if (isCleared) return false;
    return attempt(() => {
      window[this.#area].setItem(this.#prefix + name, JSON.stringify(value));
      return true;
    }, false);
  }

  remove(name) {
    attempt(() => window[this.#area].removeItem(this.#prefix + name));
  }

  names() {
    return keysOf(this.#area)
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
  }
}

/** Removes this course's values, and refuses new ones for as long as the page lasts. */
export function clearStored() {
  isCleared = true;
  for (const area of ["localStorage", "sessionStorage"]) {
    for (const key of keysOf(area).filter(isOurs)) window[area].removeItem(key);
  }
}

/** Unsent grades and exam answers may also be under "grade COURSE /…" and "paper COURSE KEY …". */
function isOurs(key) {
  const [, owner] = key.match(/^grade (.*?) \//) ?? key.match(/^paper (.*?) [a-z0-9]{8,32} /) ?? [];
  return key.startsWith(PREFIX) || owner === course;
}

function keysOf(area) {
  return attempt(() => Object.keys(window[area]), []);
}

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}
