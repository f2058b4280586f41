// Follows the reader down a lecture: shows how far they are, and notes where they stop.

import { isReturn, recall, remember } from "../site/memory.js";
import { cardsIn, describe, lastPlace, locate, savePlace } from "./place.js";

const READING_LINE = 0.2; // of the window's height
const LONG = 2; // a lecture of more windows than this shows its bar
const REST_MS = 150;

const lecture = document.querySelector(".lecture");
const bar = document.querySelector(".reading-progress");
const path = location.pathname;
let resting;

/** From 0 at the top of the page to 1 when the last card's end is in view. */
function shareRead() {
  const left = lecture.querySelector(".cards").getBoundingClientRect().bottom - innerHeight;
  return left > 1 ? Math.max(0, scrollY) / (scrollY + left) : 1;
}

function showProgress() {
  bar.hidden = lecture.offsetHeight < LONG * innerHeight;
  bar.value = Math.round(100 * shareRead());
}

function notePlace() {
  clearTimeout(resting);
  resting = undefined;
  const cards = cardsIn(lecture);
  if (!lecture.isConnected || !cards.length) return;
  const isUnread = (card) => card.getBoundingClientRect().bottom > READING_LINE * innerHeight;
  const card = cards.find(isUnread) ?? cards.at(-1);
  const [place, top] = [describe(card, cards), card.getBoundingClientRect().top];
  savePlace({ ...place, path, revision: lecture.dataset.source, isFinished: shareRead() === 1 });
  remember("scroll", { ...place, top, revision: lecture.dataset.revision });
}

/** The browser returns to the same pixel, or anchor, which an edit may have moved or renamed. */
function makeUpForEdit(left, last) {
  const cards = cardsIn(lecture);
  if (isReturn && left && left.revision !== lecture.dataset.revision) {
    const card = locate(left, cards);
    if (card) scrollBy(0, card.getBoundingClientRect().top - left.top);
  } else if (!isReturn && last?.path === path && !document.querySelector(":target")) {
    if (location.hash === `#${encodeURI(last.id)}`) locate(last, cards)?.scrollIntoView();
  }
}

addEventListener("scroll", () => {
  showProgress();
  clearTimeout(resting);
  if (!document.hidden) resting = setTimeout(notePlace, REST_MS);
});
// A link may be followed, or the phone locked, before the page has come to rest.
addEventListener("pagehide", () => resting && notePlace());
document.addEventListener("visibilitychange", () => resting && notePlace());
new ResizeObserver(showProgress).observe(lecture);

const [left, last] = [recall("scroll"), lastPlace()];
addEventListener("load", () => {
  makeUpForEdit(left, last);
  // Merely opening the same lecture again, or another in a tab behind, loses nobody's place.
  if (!document.hidden && last?.path !== path) notePlace();
});
