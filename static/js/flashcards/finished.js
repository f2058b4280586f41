// The end of a round, and the links from missed flashcards to their cards.

import { filled, parsed } from "./blanks.js";
import { randomKey } from "./device.js";
import { tallyOf } from "./score.js";
import { isSpaced, missedIn } from "./steps.js";
import { isReachable } from "./sync.js";

const MOST_LISTED = 50;

/** A flashcard's question, and the address and title of the card that teaches it. */
export function sourceOf({ front, back }) {
  const link = parsed(back).querySelector(".sources a");
  const question = parsed(front).querySelector(".question").innerHTML;
  return { question, address: link.getAttribute("href"), title: link.lastElementChild.innerHTML };
}

export function finishedScreen({ deck }, round, done) {
  const missedIds = missedIn(round);
  const missed = [...deck.flashcards.values()].filter(({ id }) => missedIds.has(id));
  const { right, wrong } = tallyOf(round);
  const [repeats, isToday] = [!round.steps, round.mode === "today"];
  const screen = filled("finished", {
    [headingOf(round, done, wrong)]: true,
    right,
    graded: right + wrong,
    repeats,
    isToday,
    isSpaced: isSpaced(round),
    canDrill: isSpaced(round) && !isToday,
    canRetry: missed.length && !repeats,
    isOffline: !isReachable(),
    missed: missed.length,
    more: Math.max(0, missed.length - MOST_LISTED),
  });
  const listed = missed.slice(0, MOST_LISTED).map((each) => filled("miss", sourceOf(each)));
  screen.querySelector(".misses ul")?.append(...listed);
  for (const { elements } of screen.querySelectorAll("form")) {
    const mode = elements.mode.value;
    elements.key.value = randomKey(); // a saved page's own key may have started a round already
    if (mode !== "today" && deck.lectures.has(round.lecture))
      elements.lecture.value = round.lecture;
    if (mode === "retry") elements.parent.value = round.key;
  }
  return screen;
}

function headingOf({ steps, mode }, done, wrong) {
  if (!done) return "empty";
  if (!steps) return "reviewed";
  if (mode === "today") return "tenMinutes";
  return wrong ? "complete" : "perfect";
}
