// What a round holds, picked out of the queue. A step is a flashcard's id, or `{problem, html}`.

import { AGAIN } from "./standing.js";

export const isSpaced = ({ mode }) => mode !== "shuffle" && mode !== "retry";

export const missedIn = ({ grades }) =>
  new Set(grades.filter(({ grade }) => grade === AGAIN).map(({ flashcard }) => flashcard));

/** The ids in one lecture or, with none, in all that the exam covers. In course order. */
export function inScope(standing, lecture) {
  const isIn = (each) => (lecture ? each.lecture === lecture : standing.covers(each.lecture));
  return [...standing.deck.flashcards.values()].filter(isIn).map(({ id }) => id);
}

/** Today's work: the ids that are `due`, those that are `fresh`, and all of them `inOrder`. */
export function todaysWork(standing, lecture) {
  const { today, now, flashcards } = standing;
  const ids = inScope(standing, lecture);
  const seen = ranked(standing, ids);
  const met = seen.filter((id) => flashcards.get(id).met >= today.number).length;
  const unseen = ids.filter((id) => !flashcards.has(id));
  const fresh = unseen.slice(0, Math.max(0, quota(standing, lecture, unseen.length + met) - met));
  const due = seen.filter((id) => flashcards.get(id).due <= today.number);
  if (isNearExam(standing, lecture)) return { due, fresh, inOrder: [...fresh, ...due] };

  const returns = (id) => flashcards.get(id).returns;
  const stepping = due.filter(returns).sort((one, other) => returns(one) - returns(other));
  const ripe = missedFirst(
    standing,
    stepping.filter((id) => returns(id) <= now),
  );
  const unripe = stepping.filter((id) => returns(id) > now);
  return {
    due,
    fresh,
    inOrder: [...ripe, ...due.filter((id) => !returns(id)), ...fresh, ...unripe],
  };
}

/** What is still to come in a round, in order. */
export function stepsLeft(standing, round) {
  if (!round.steps) return todaysWork(standing, round.lecture).inOrder;
  const graded = new Set(round.grades.map(({ flashcard }) => flashcard));
  const isLeft = (id) => standing.deck.flashcards.has(id) && !graded.has(id);
  return round.steps.filter((step) => step.problem || isLeft(step));
}

/** The `mode` and `steps` of a round that starts on the device. It has no problems. */
export function newRound(standing, { mode, lecture, parent }) {
  const ids = inScope(standing, lecture);
  if (mode === "shuffle") return { mode, steps: shuffled(ids) };
  if (mode === "retry") {
    return { mode, steps: shuffled([...missedIn(standing.rounds.get(parent) ?? { grades: [] })]) };
  }
  const { inOrder } = todaysWork(standing, lecture);
  const isNear = isNearExam(standing, lecture);
  const weakest = isNear ? ranked(standing, ids) : missedFirst(standing, ranked(standing, ids));
  const { lengths } = standing.queue;
  if (mode === "today") {
    const missed = isNear ? [] : weakest.filter((id) => standing.flashcards.get(id).missed);
    const urgent = [...new Set([...missed, ...inOrder])];
    return { mode, steps: (urgent.length ? urgent : weakest).slice(0, lengths.today) };
  }
  const drills = weakest.length && (mode === "drill" || !inOrder.length);
  return drills
    ? { mode: "drill", steps: weakest.slice(0, lengths.drill) }
    : { mode: "review", steps: null };
}

/** How many new flashcards today takes, of those that were unseen when it began. */
function quota(standing, lecture, unseen) {
  const days = standing.covers(lecture) && standing.today.days_for_new;
  return Math.max(standing.queue.lengths.new, days ? Math.ceil(unseen / days) : 0);
}

const isNearExam = (standing, lecture) => standing.today.near_exam && standing.covers(lecture);

/** Those of these that have had a grade, in the queue's order. */
function ranked({ flashcards }, ids) {
  const wanted = new Set(ids);
  return [...flashcards.keys()].filter((id) => wanted.has(id));
}

const missedFirst = ({ flashcards }, ids) =>
  ids.toSorted((one, other) => flashcards.get(other).missed - flashcards.get(one).missed);

const shuffled = (ids) =>
  ids
    .map((id) => [Math.random(), id])
    .sort(([one], [other]) => one - other)
    .map(([, id]) => id);
