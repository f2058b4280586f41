// The middle of a round's page: the flashcard in hand, a problem on offer, or the result.

import { filled, parsed } from "./blanks.js";
import { isSpaced } from "./steps.js";

const stage = document.querySelector("#stage");

export const currentFlashcard = () => stage.querySelector(".flashcard");

export const isRevealed = () => currentFlashcard()?.querySelector(".back").hidden === false;

/** The name of what is on stage: a flashcard's id, or "problem" and a problem's. */
export const currentStep = () => stage.firstElementChild?.dataset.step;

export const nameOfStep = (step) => (step.problem ? `problem ${step.problem}` : step);

export function reveal() {
  const flashcard = currentFlashcard();
  flashcard.querySelector(".reveal").hidden = true;
  flashcard.querySelector(".back").hidden = false;
  const answer = flashcard.querySelector(".answer");
  answer.focus({ preventScroll: true });
  answer.scrollIntoView({ block: "nearest" });
}

export const isEmpty = () => !stage.firstElementChild;

export const lacksIntervals = () => Boolean(stage.querySelector(".grades small:empty"));

export function clearStage() {
  stage.replaceChildren();
}

/** Shows what `make` returns, unless the step of that name is there already, revealed or not. */
export function present(name, make) {
  if (name === currentStep()) return;
  stage.replaceChildren(make());
  stage.firstElementChild.dataset.step = name;
  scrollTo({ top: 0 });
  stage.querySelector("[data-focus]").focus({ preventScroll: true });
  document.dispatchEvent(new Event("contentchange"));
}

export function presentFlashcard(standing, round, id) {
  present(id, () => {
    const flashcard = filled("flashcard", {
      ...standing.deck.flashcards.get(id),
      isSpaced: isSpaced(round),
    });
    if (round.lecture) flashcard.querySelector("[data-lecture]")?.remove();
    if (isSpaced(round) && !standing.flashcards.has(id)) {
      flashcard.querySelector(".eyebrow").append(filled("new"));
    }
    return flashcard;
  });
  const outcomes = standing.outcomes(id);
  for (const [index, label] of stage.querySelectorAll(".grades small").entries()) {
    if (outcomes) [label.textContent] = outcomes[index];
  }
}

export function presentProblem(step, wayBack) {
  present(nameOfStep(step), () => {
    const offer = parsed(step.html);
    const link = offer.querySelector("a");
    link.setAttribute(
      "href",
      `${link.getAttribute("href")}?${new URLSearchParams({ next: wayBack })}`,
    );
    return offer;
  });
}
