// Filters the glossary as the student types: by name, or by definition when no name matches.

import { forget, isReturn, recall, remember } from "./site/memory.js";

const filter = document.getElementById("filter");
const nothing = document.getElementById("no-terms");
const spellingRules = JSON.parse(filter.dataset.spellingRules).map(([pattern, replacement]) => [
  new RegExp(pattern, "g"),
  replacement,
]);
let entries;

const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}'’\\]/gu, "")
    .replace(/\p{P}/gu, " ")
    .toLowerCase();

/** What all spellings have in common, by the rules that search follows. */
const folded = (text) => spellingRules.reduce((sofar, rule) => sofar.replace(...rule), text);

function read(element) {
  const name = plain(`${element.querySelector("dt").textContent} ${element.dataset.aliases}`);
  const all = `${name} ${plain(element.querySelector(".prose").textContent)}`;
  // As written too, since a half-typed word may stop short of what a rule looks for.
  return { element, name: `${name} ${folded(name)}`, all: `${all} ${folded(all)}` };
}

const spelt = (word) => {
  const stem = folded(word).replace(/(?<=\w{4})s$/, "");
  return (text) => text.includes(word) || text.includes(stem);
};

/** Allows one letter that is wrong, extra, missing or swapped with the next. */
function mistyped(word) {
  if (!/^[a-z]{4,30}$/.test(word)) return spelt(word);
  const slips = [...new Set([word, folded(word)])].flatMap((typed) =>
    [...typed].flatMap((letter, at) => {
      const [before, after] = [typed.slice(0, at), typed.slice(at + 1)];
      const swapped = before + after.slice(0, 1) + letter + after.slice(1);
      return [`${before}\\w?${after}`, `${before}\\w${letter}${after}`, swapped];
    }),
  );
  const near = new RegExp(`\\b(${slips.join("|")})`);
  return (text) => near.test(text);
}

function matching(words, field, test) {
  const tests = words.map(test);
  const found = entries.filter((entry) => tests.every((isIn) => isIn(entry[field])));
  return found.length ? found : null;
}

function show() {
  entries ??= [...document.querySelectorAll(".entry")].map(read);
  const words = plain(filter.value).split(/\s+/);
  const exact = matching(words, "name", spelt) ?? matching(words, "all", spelt);
  const shown = new Set(exact ?? matching(words, "name", mistyped));
  for (const entry of entries) entry.element.hidden = !shown.has(entry);
  for (const letter of document.querySelectorAll(".letter")) {
    letter.hidden = !letter.querySelector(".entry:not([hidden])");
  }
  const count = `${shown.size} ${exact || !shown.size ? `of ${entries.length}` : "similar"}`;
  document.getElementById("shown").textContent = count;
  nothing.hidden = shown.size > 0;
  nothing.querySelector("a").search = new URLSearchParams({ q: filter.value });
  remember("filter", filter.value);
}

filter.addEventListener("input", show);
if (!isReturn) forget("filter");
filter.value ||= recall("filter") ?? "";
if (filter.value) show();
