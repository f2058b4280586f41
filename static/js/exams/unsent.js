// Answers that the server has not yet confirmed. They outlive the page, in localStorage.

const { key } = document.getElementById("paper").dataset;
const prefix = `paper ${document.documentElement.dataset.course} ${key} `;

/** For each question, by the suffix of its fields: those fields, as they are to be posted. */
export const unsent = new Map();

function inStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Storage is switched off or full, so they last only as long as the page.
  }
}

inStorage((storage) => {
  for (const name of Object.keys(storage).filter((name) => name.startsWith(prefix))) {
    unsent.set(name.slice(prefix.length), JSON.parse(storage[name]));
  }
});

export function hold(suffix, fields) {
  unsent.set(suffix, fields);
  inStorage((storage) => storage.setItem(prefix + suffix, JSON.stringify(fields)));
}

/** Forgets fields that have arrived. False if the question has been changed again since. */
export function release(suffix, fields) {
  if (unsent.get(suffix) !== fields) return false;
  unsent.delete(suffix);
  inStorage((storage) => {
    const isOurs = storage.getItem(prefix + suffix) === JSON.stringify(fields);
    if (isOurs) storage.removeItem(prefix + suffix);
  });
  return true;
}
