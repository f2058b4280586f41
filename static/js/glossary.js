// Filters the glossary as the student types: by name, or by definition when no name matches.

const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’\\]/gu, "")
    .replace(/\p{P}/gu, " ")
    .toLowerCase();

const filter = document.getElementById("filter");
const nothing = document.getElementById("no-terms");
const entries = [...document.querySelectorAll(".entry")].map((element) => {
  const name = plain(`${element.querySelector("dt").textContent} ${element.dataset.aliases}`);
  return { element, name, all: `${name} ${plain(element.querySelector(".prose").textContent)}` };
});

function show() {
  const words = plain(filter.value).split(/\s+/);
  const having = (field) => entries.filter((entry) => words.every((w) => entry[field].includes(w)));
  const named = having("name");
  const shown = new Set(named.length ? named : having("all"));
  for (const entry of entries) entry.element.hidden = !shown.has(entry);
  for (const letter of document.querySelectorAll(".letter")) {
    letter.hidden = !letter.querySelector(".entry:not([hidden])");
  }
  document.getElementById("shown").textContent = `${shown.size} of ${entries.length}`;
  nothing.hidden = shown.size > 0;
  nothing.querySelector("a").search = new URLSearchParams({ q: filter.value });
}

filter.addEventListener("input", show);
addEventListener("pageshow", () => filter.value && show()); // Back restores what was typed
