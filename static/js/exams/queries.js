// Asks about an unclear answer as soon as the student has moved on from it.

const SETTLING = 400; // ms for the tap that moved the focus to land, before the page shifts
/** For each place where a question can appear, the HTML that belongs there and that is there. */
const wanted = new Map();
const shown = new Map();

function draw() {
  for (const [place, html] of wanted) {
    const isBeingTyped = place.closest(".problem-part").contains(document.activeElement);
    if (shown.get(place) === html || (isBeingTyped && !place.hasChildNodes())) continue;
    place.innerHTML = html;
    shown.set(place, html);
  }
}

/** `queries` has the server's HTML for each part of the question. */
export function showQueries(question, queries) {
  for (const [at, place] of question.querySelectorAll(".exam-query").entries()) {
    wanted.set(place, queries[at] ?? "");
  }
  draw();
}

/** Until a change is saved, a suggestion would put older text in its place. */
export function holdQueries(question) {
  for (const place of question.querySelectorAll(".exam-query")) {
    wanted.delete(place);
    shown.delete(place);
    for (const button of place.querySelectorAll("button")) button.disabled = true;
  }
}

document.addEventListener("focusout", () => setTimeout(draw, SETTLING));
