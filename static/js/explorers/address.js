// An explorer's state in the page's query: bare names on its own page, `key.name` in a lesson.

// Safari refuses more than 100 changes of address in 30 seconds.
const GAP_MS = 320;
const AFTER_PAINT_MS = 40;
const unwritten = new Map();
let lastWritten = -GAP_MS;

/** The part of `initial` that the address overrides, each value of the same type as it replaces. */
export function readAddress(prefix, initial) {
  return valuesIn(upToDate().searchParams, initial, prefix);
}

/** The same, from any query. */
export function valuesIn(query, initial, prefix = "") {
  const found = {};
  for (const [name, value] of Object.entries(initial)) {
    const text = query.get(prefix + name);
    if (text === null) continue;
    if (typeof value === "boolean") found[name] = text === "true";
    else if (typeof value === "string") found[name] = text;
    else if (text && Number.isFinite(Number(text))) found[name] = Number(text);
  }
  return found;
}

/** Values equal to those in `implied` are left out. */
export function writeAddress(prefix, state, implied) {
  const wait = Math.max(lastWritten + GAP_MS - performance.now(), AFTER_PAINT_MS);
  if (!unwritten.size) setTimeout(flush, wait);
  for (const [name, value] of Object.entries(state)) {
    unwritten.set(prefix + name, value === implied[name] ? undefined : value);
  }
}

/** The address with the changes still waiting for their turn. */
function upToDate() {
  const url = new URL(location.href);
  for (const [name, value] of unwritten) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url;
}

function flush() {
  history.replaceState(history.state, "", upToDate());
  unwritten.clear();
  lastWritten = performance.now();
}
