// What a round shows between the server's replies: the current flashcard, and the score.

const stage = document.querySelector("#stage");
const ahead = document.querySelector("#ahead").content;

// The buttons pressed since the server last sent the score.
let uncounted = [];
let shown = stage.firstElementChild;

const idOf = (flashcard) => flashcard?.querySelector("[name=flashcard]").value ?? "";

export const currentFlashcard = () => stage.querySelector(".flashcard");

export const isRevealed = () => currentFlashcard()?.querySelector(".back").hidden === false;

export const currentId = () => idOf(currentFlashcard());

export const nextId = () => idOf(ahead.firstElementChild);

export function reveal() {
  const flashcard = currentFlashcard();
  flashcard.querySelector(".reveal").hidden = true;
  flashcard.querySelector(".back").hidden = false;
  const answer = flashcard.querySelector(".answer");
  answer.focus({ preventScroll: true });
  answer.scrollIntoView({ block: "nearest" });
}

/** Moves past any flashcards that have one of these grades, without waiting for the server. */
export function skipGraded(grades) {
  for (const { fields } of grades) {
    const id = `sg-showing-${fields.flashcard}-${fields.seen}`;
    const graded = document.getElementById(id) ?? ahead.getElementById(id);
    if (!graded) continue;
    uncounted.push(graded.querySelector(`.grades button[value="${fields.grade}"]`));
    graded.remove();
    if (stage.firstElementChild) continue;
    document.querySelector("#missed").replaceChildren();
    const placeholder = document.querySelector("#waiting").content;
    stage.append(ahead.firstElementChild ?? placeholder.cloneNode(true));
  }
  if (stage.firstElementChild !== shown) focusOnShown();
}

/** Starts again from a swapped-in reply, which has yet to count these grades. */
export function afterSwap(grades) {
  uncounted = [];
  skipGraded(grades);
}

/** Adds grades that the server has not counted yet to the score that it last sent. */
export function addUncountedToScore() {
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

function focusOnShown() {
  shown = stage.firstElementChild;
  scrollTo({ top: 0 });
  stage.querySelector("[data-focus]").focus({ preventScroll: true });
  document.dispatchEvent(new Event("contentchange"));
}
