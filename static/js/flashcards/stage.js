// What a round shows: the flashcard in hand, those waiting behind it, and the score.

const stage = document.querySelector("#stage");

let ahead = [...document.querySelector("#ahead").content.children];
// The buttons pressed since the server last sent the score.
let uncounted = [];

export const inHand = () => stage.querySelector(".flashcard");

export const isRevealed = () => inHand()?.querySelector(".back").hidden === false;

export const following = () => ahead[0]?.querySelector("[name=flashcard]").value ?? "";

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
  for (const { fields } of grades) {
    const showing = `${fields.flashcard} ${fields.seen}`;
    const graded = [inHand(), ...ahead].find((each) => each?.dataset.showing === showing);
    if (!graded) continue;
    uncounted.push(graded.querySelector(`.grades button[value="${fields.grade}"]`));
    ahead = ahead.filter((each) => each !== graded);
    if (graded !== inHand()) continue;
    document.querySelector("#missed").replaceChildren();
    place(ahead.shift() ?? document.querySelector("#waiting").content.cloneNode(true));
  }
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
  uncounted = [];
  ahead = coming.filter((flashcard) => flashcard !== (held || coming[0]));
  if (!held) place(...offered.children);
  else if (undoHadFocus) document.querySelector(".undo button").focus();
}

/** Adds grades that the server has not counted yet to the score that it last sent. */
export function countIn() {
  const score = document.querySelector("#score");
  const wrong = uncounted.filter(({ value }) => value === "1").length;
  const added = {
    wrong,
    right: uncounted.length - wrong,
    position: uncounted.length,
    // One that comes back in minutes is still to go.
    left: -uncounted.filter(({ dataset }) => !("returns" in dataset)).length,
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
