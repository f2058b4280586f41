// Brings a list of cards up to date without disturbing the reader.

const FOLD = "details:not(.predict-reveal)"; // a prediction that is reworded is asked afresh

/** Replaces only the cards that changed, carrying over their live parts, focus and scroll. */
export function swapCards(container, fresh) {
  const focused = document.activeElement;
  const old = new Map([...container.children].map((card) => [card.id, card]));
  const same = (card) => card.id && old.get(card.id)?.dataset.digest === card.dataset.digest;
  const cards = [...fresh.children].map((card) => (same(card) ? old.get(card.id) : card));
  const leaving = [...container.children].filter((card) => !cards.includes(card));

  const kept = leaving.flatMap((card) => [...card.querySelectorAll("[data-keep]")]);
  for (const card of cards.filter((card) => card.parentNode !== container)) {
    reopen(card, old.get(card.id));
    for (const part of card.querySelectorAll("[data-keep]")) {
      const twin = kept.findIndex((other) => other.dataset.keep === part.dataset.keep);
      if (twin >= 0) part.replaceWith(...kept.splice(twin, 1));
    }
  }
  for (const card of leaving) card.remove();
  cards.forEach((card, index) => {
    const here = container.children[index];
    if (here !== card) container.insertBefore(card, here ?? null);
  });

  if (focused?.isConnected) focused.focus({ preventScroll: true });
  document.dispatchEvent(new Event("contentchange"));
}

/** A fold is known by its position, or by its words once others have come or gone. */
function reopen(card, before) {
  const [old, folds] = [before, card].map((each) => [...(each?.querySelectorAll(FOLD) ?? [])]);
  folds.forEach((fold, index) => {
    const inItsPlace = old.length === folds.length ? old[index] : undefined;
    const twin = inItsPlace ?? old.find((other) => other.textContent === fold.textContent);
    fold.open = twin?.open ?? fold.open;
  });
}
