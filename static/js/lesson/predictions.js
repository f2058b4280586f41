// Predictions: the choice made and the reveal, which this tab keeps through Back and reload.

import { recall, remember } from "../site/memory.js";

const choicesOf = (predict) => [...predict.querySelector(".predict-choices").children];
const revealOf = (predict) => predict.querySelector(".predict-reveal");

/** Known by its card and its wording, so that one whose wording is edited is asked afresh. */
function nameOf(predict) {
  const parts = [predict.querySelector(".predict-question"), ...choicesOf(predict)];
  const wording = parts.map(({ textContent }) => textContent);
  return JSON.stringify(["prediction", predict.closest(".card")?.id, ...wording]);
}

function keep(predict) {
  const chosen = choicesOf(predict).findIndex((choice) => choice.matches(".chosen"));
  remember(nameOf(predict), { chosen, open: revealOf(predict).open });
}

function choose(predict, choice) {
  predict.classList.add("answered");
  choice.classList.add("chosen");
  const right = choice.dataset.correct === "true";
  const verdict = revealOf(predict).querySelector("summary");
  verdict.textContent = right ? "You were right" : "Not quite. Here is why";
}

function restore() {
  for (const predict of document.querySelectorAll(".predict:not(.answered)")) {
    const { chosen, open } = recall(nameOf(predict)) ?? {};
    if (chosen >= 0) choose(predict, choicesOf(predict)[chosen]);
    if (open) revealOf(predict).open = true;
  }
}

document.addEventListener("click", ({ target }) => {
  const choice = target.closest(".predict-choice");
  const predict = choice?.closest(".predict");
  if (!predict || predict.matches(".answered")) return;
  choose(predict, choice);
  const reveal = revealOf(predict);
  reveal.open = true;
  reveal.querySelector("summary").focus({ preventScroll: true });
  keep(predict);
});

// The event does not bubble.
document.addEventListener(
  "toggle",
  ({ target }) => target.matches(".predict-reveal") && keep(target.parentNode),
  { capture: true },
);

restore();
document.addEventListener("contentchange", restore);
