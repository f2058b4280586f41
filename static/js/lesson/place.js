// Where the reader stopped. It is kept on the device, and the server is never told.

import { Stored } from "../site/storage.js";

const stored = new Stored("reading");

/** The lecture's `path` and `revision`, the card's `id`, `title` and `index`, and `isFinished`. */
export const lastPlace = () => stored.get("place");
export const savePlace = (place) => stored.set("place", place);
export const forgetPlace = () => stored.remove("place");

export const cardsIn = (page) => [...page.querySelectorAll(".cards > .card")];

/** A title's text, less the second copy that a formula keeps for screen readers. */
export function wordsOf(title) {
  const copy = title?.cloneNode(true);
  for (const spoken of copy?.querySelectorAll(".katex-mathml") ?? []) spoken.remove();
  return copy?.textContent ?? "";
}

const titleOf = (card) => wordsOf(card.querySelector(":scope > header h2"));

export const describe = (card, cards) => ({
  id: card.id,
  title: titleOf(card),
  index: cards.indexOf(card),
});

/** The card that was described, or, if an edit has renamed it, the one now in its position. */
export function locate({ id, title, index }, cards) {
  return (
    cards.find((card) => card.id === id) ??
    cards.find((card) => title && titleOf(card) === title) ??
    cards[Math.min(index, cards.length - 1)]
  );
}
