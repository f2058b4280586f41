// Keeps solutions, recall answers and the like as the reader left them, folded or not.

import { recall, remember } from "../site/memory.js";

// Predictions and explorers look after their own.
const FOLD = ".prose details:not(.predict-reveal, .explorer *)";

/** So that none of a lecture's words stay on the device after it is withdrawn. */
const hash = (text) => [...text].reduce((sum, each) => (31 * sum + each.codePointAt(0)) | 0, 0);

/** Names a card's folds by their opening words, which survive an edit that moves them. */
function namesIn(card) {
  const [names, counts] = [new Map(), new Map()];
  for (const fold of card.querySelectorAll(FOLD)) {
    const words = hash(fold.textContent.replace(/\s+/g, " ").slice(0, 120));
    counts.set(words, (counts.get(words) ?? 0) + 1);
    names.set(fold, `fold ${card.id} ${counts.get(words)} ${words}`);
  }
  return names;
}

const cardOf = (fold) => fold.closest(".card, main, body");

export function restoreFolds(root) {
  for (const card of new Set([...root.querySelectorAll(FOLD)].map(cardOf))) {
    for (const [fold, name] of namesIn(card)) fold.open = recall(name) ?? fold.open;
  }
}

function keep({ target: fold }) {
  if (fold.matches(FOLD)) remember(namesIn(cardOf(fold)).get(fold), fold.open);
}

restoreFolds(document);
document.addEventListener("toggle", keep, { capture: true });
