// Fills in the page's <template id="blank-…"> elements.

const FILLERS = {
  if: (element, value) => value || element.remove(),
  unless: (element, value) => value && element.remove(),
  text: (element, value) => element.append(value ?? ""),
  href: (element, value) => element.setAttribute("href", value),
  html: (element, value) => element.insertAdjacentHTML("afterbegin", value), // the server's own
};

/** A copy of that template. Each `data-if`, `data-text` and so on in it names one of `values`. */
export function filled(name, values = {}) {
  const copy = document.getElementById(`blank-${name}`).content.cloneNode(true);
  for (const [kind, fill] of Object.entries(FILLERS)) {
    for (const element of copy.querySelectorAll(`[data-${kind}]`)) {
      fill(element, values[element.dataset[kind]]);
    }
  }
  return copy;
}

/** An element for the server's HTML. It fetches no image until it is in the page. */
export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
