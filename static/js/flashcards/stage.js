// What a round shows: the flashcard in hand, those waiting behind it, and the score.

const stage = document.querySelector("#stage");
const showingOf = ({ fields }) => `${fields.flashcard} ${fields.seen}`;

let ahead = [...document.querySelector("#ahead").content.children];

export const inHand = () => stage.querySelector(".flashcard");

export const isRevealed = () => inHand()?.querySelector(".back").hidden === false;

export function reveal() {
  const flashcard = inHand();
  flashcard.querySelector(".reveal").hidden = true;
  flashcard.querySelector(".back").hidden = false;
  const answer = flashcard.querySelector(".answer");
  answer.focus({ preventScroll: true });
  answer.scrollIntoView({ block: "nearest" });
}

/** Moves past any flashcards that have one of these grades, without waiting for the server. */
export function moveOn(grades) {
  const graded = new Set(grades.map(showingOf));
  ahead = ahead.filter(({ dataset }) => !graded.has(dataset.showing));
  if (!graded.has(inHand()?.dataset.showing)) return;
  document.querySelector("#missed").replaceChildren();
  place(ahead.shift() ?? document.querySelector("#waiting").content.cloneNode(true));
}

/** Takes up the server's account. With `keep`, a flashcard that is still to come stays in hand. */
export function adopt(reply, { keep }) {
  const offered = reply.querySelector("#stage");
  const coming = [
    ...offered.querySelectorAll(".flashcard"),
    ...reply.querySelector("#ahead").content.children,
  ];
  const held = keep && coming.find(({ dataset }) => dataset.showing === inHand()?.dataset.showing);
  const undoHadFocus = document.activeElement.closest(".undo");
  for (const part of ["#score", "#missed"]) {
    document.querySelector(part).replaceWith(reply.querySelector(part));
  }
  ahead = coming.filter((flashcard) => flashcard !== (held || coming[0]));
  if (!held) place(...offered.children);
  else if (undoHadFocus) document.querySelector(".undo button").focus();
}

/** Adds grades that the server has not counted yet to the score that it last sent. */
export function countIn(grades) {
  const score = document.querySelector("#score");
  const wrong = grades.filter(({ grade }) => grade === "1").length;
  const added = {
    wrong,
    right: grades.length - wrong,
    position: grades.length,
    // One that comes back in minutes is still to go.
    left: -grades.filter(({ returns }) => !returns).length,
  };
  for (const count of score.querySelectorAll("[data-count]")) {
    const { dataset } = count;
    dataset.saved ??= count.textContent;
    const value = Number(dataset.saved) + added[dataset.count];
    count.textContent = dataset.count === "position" ? Math.min(value, score.dataset.total) : value;
  }
}

function place(...nodes) {
  stage.replaceChildren(...nodes);
  scrollTo({ top: 0 });
  stage.querySelector("[data-focus]").focus({ preventScroll: true });
  document.dispatchEvent(new Event("contentchange"));
}
