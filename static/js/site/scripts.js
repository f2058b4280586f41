// A bundle holds the scripts of many pages, and each page's template names those that it runs.

/** Runs the page's scripts that are in this table, in the order in which the page names them. */
export function runScripts(table) {
  for (const name of document.documentElement.dataset.scripts.split(" ")) table[name]?.();
}
