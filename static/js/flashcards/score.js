// A round's name and its score.

import { AGAIN } from "./standing.js";

const TITLES = JSON.parse(document.querySelector("#round-titles").textContent);

/** Its title, and the lectures that it is about. */
export function nameOf({ deck, queue }, { mode, lecture }) {
  const all = `All lectures${queue.left_out.length ? " in your exam" : ""}`;
  return [TITLES[mode], deck.lectures.get(lecture) ?? (mode === "shuffle" && !lecture ? all : "")];
}

export function tallyOf({ grades }) {
  const wrong = grades.filter(({ grade }) => grade === AGAIN).length;
  return { right: grades.length - wrong, wrong };
}

export function showTally(within, round) {
  const tally = tallyOf(round);
  for (const count of within.querySelectorAll(".tally [data-count]")) {
    count.textContent = tally[count.dataset.count];
  }
}

export function showHead([title, scope]) {
  const heading = document.querySelector(".round-head h1");
  heading.querySelector("span").textContent = scope;
  heading.replaceChildren(`${title} `, heading.querySelector("span"));
  document.title = `${title} · ${document.querySelector(".brand").textContent.trim()}`;
}

export function showScore(round, done, left) {
  const score = document.querySelector("#score");
  const bold = (text) => Object.assign(document.createElement("b"), { textContent: text });
  const position = round.steps ? [bold(done + 1), ` of ${done + left}`] : [bold(left), " to go"];
  score.querySelector(".position").replaceChildren(...(left ? position : ["Finished"]));
  score.querySelector(".undo button").disabled = !round.grades.length;
  score.querySelector(".meter span").style.width = `${done && (100 * done) / (done + left)}%`;
  showTally(score, round);
}
