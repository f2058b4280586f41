// The unsaved text as the server renders it, and what the server found wrong with it.
import { swapCards } from "../lesson/swap.js";
import { ask } from "./requests.js";
import { area, caretLine, goToLine, markLines } from "./source.js";

const PAUSE_MS = 200;
const pane = document.getElementById("sg-preview");
const failure = document.getElementById("sg-preview-failure");
const diagnostics = document.getElementById("sg-diagnostics");
const verdict = document.getElementById("sg-verdict");

let cardLines = [];
let shownText = null;
let isAsking = false;
let isStale = false;
let timer;

/** One request at a time, and always a last one for the final text. */
async function refresh() {
  if (isAsking || (area.value === shownText && !isStale)) return;
  const text = area.value;
  isAsking = true;
  isStale = false;
  try {
    show(await ask(pane.dataset.address, new URLSearchParams({ text })));
    shownText = text;
    failure.hidden = true;
  } catch (error) {
    shownText = null;
    failure.textContent = `The preview is out of date. ${error.message}`;
    failure.hidden = false;
  }
  isAsking = false;
  if (area.value !== text || isStale) refresh();
}

function show(preview) {
  const fresh = document.createElement("template");
  fresh.innerHTML = preview.html;
  for (const part of fresh.content.querySelectorAll("[data-fills]")) {
    const shown = document.querySelector(`[data-fills="${part.dataset.fills}"]`);
    if (part.dataset.fills === "cards") swapCards(shown, part);
    else if (shown.innerHTML !== part.innerHTML) shown.replaceChildren(...part.childNodes);
  }
  if (verdict.textContent !== preview.verdict) verdict.textContent = preview.verdict;
  cardLines = preview.card_lines;
  markLines(preview.marks);
  followCaret();
}

/** Brings into view the part of the card that is being written, if it is not there already. */
export function followCaret() {
  const line = caretLine();
  const index = cardLines.findLastIndex((start) => start <= line);
  const card = pane.querySelectorAll(".cards > .card")[index];
  if (!card) return pane.scrollTo(0, 0);
  const end = cardLines[index + 1] ?? area.value.split("\n").length + 1;
  const share = (line - cardLines[index]) / Math.max(end - cardLines[index], 1);
  const { top, height } = card.getBoundingClientRect();
  const place = top + share * height - pane.getBoundingClientRect().top;
  const room = pane.clientHeight;
  if (place < 0 || place > room * 0.8) pane.scrollBy(0, place - room * (share ? 0.4 : 0.05));
}

area.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
area.addEventListener("saved", () => {
  isStale = true; // saving may have published the lecture, or withdrawn it
  refresh();
});
area.addEventListener("click", followCaret);
area.addEventListener("keyup", followCaret);
addEventListener("focus", refresh); // back from logging in again, perhaps
diagnostics.addEventListener("click", (event) => {
  const line = event.target.closest("[data-line]")?.dataset.line;
  if (!line) return;
  event.preventDefault();
  goToLine(Number(line));
  followCaret();
});
pane.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]:not([href^='#'])");
  if (link) link.target = "_blank"; // the editor stays open
});
refresh();
