// The words and figures around the chart. They arrive from the server already formatted.

export class Readout {
  constructor(root) {
    this.headline = [...root.querySelectorAll(".explorer-headline > div")];
    this.facts = [...root.querySelectorAll(".explorer-facts > div")];
    this.slots = [...root.querySelectorAll("[data-text]")];
    this.lamps = [...root.querySelectorAll("[data-lamp]")];
    this.sentence = root.querySelector(".explorer-sentence");
    this.table = root.querySelector(".explorer-data table");
  }

  show({ view, table }) {
    write(this.sentence, view.sentence);
    writeFacts(this.headline, view.headline);
    writeFacts(this.facts, view.facts);
    for (const slot of this.slots) write(slot, view.text[slot.dataset.text]);
    for (const lamp of this.lamps) lamp.dataset.lit = view.text[lamp.dataset.lamp];
    // A reply has a table only while the table is open; an old one must not wait there.
    if (table) this.#tabulate(table);
    else if (this.table.firstChild) this.table.replaceChildren();
  }

  #tabulate({ caption, columns, rows }) {
    this.table.replaceChildren();
    if (caption) this.table.createCaption().textContent = caption;
    const head = this.table.createTHead().insertRow();
    for (const column of columns) head.append(heading(column, "col"));
    const body = this.table.createTBody();
    for (const [first, ...rest] of rows) {
      const row = body.insertRow();
      row.append(heading(first, "row"));
      for (const cell of rest) row.insertCell().textContent = cell;
    }
  }
}

function writeFacts(elements, facts) {
  elements.forEach((element, index) => {
    write(element.firstElementChild, facts[index].label);
    write(element.lastElementChild, facts[index].value);
  });
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function heading(textContent, scope) {
  return Object.assign(document.createElement("th"), { textContent, scope });
}
