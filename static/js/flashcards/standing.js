// Where the student stands: the server's queue, with the journal laid over it.
// Every interval and ranking is the server's (study/flashcards/queue.py). This only keeps count.

export const AGAIN = 1;

const DAY_SECONDS = 86_400;

export class Standing {
  /** Those that have had a grade, by id, from the one that most needs a review. */
  flashcards;
  /** By key, from the one that was worked on longest ago. */
  rounds;

  #counted; // the keys of the grades that the queue already has
  #before = new Map(); // by a grade's key, how its flashcard stood without it

  constructor(queue, deck, entries, now) {
    Object.assign(this, { queue, deck, now });
    this.today = this.#dayAt(now);
    this.flashcards = new Map(queue.flashcards);
    this.rounds = new Map(queue.rounds.toReversed().map((round) => [round.key, round]));
    this.#counted = new Set(queue.rounds.flatMap(({ grades }) => grades.map(({ key }) => key)));
    const apply = { start: this.#start, review: this.#review, undo: this.#undo, skip: this.#skip };
    for (const entry of entries) {
      const round = this.rounds.get(entry.round);
      apply[entry.kind].call(this, entry, round);
      if (round) moveToEnd(this.rounds, round.key, round);
    }
  }

  /** Whether the student's exam covers that lecture. */
  covers(lecture) {
    return !this.queue.left_out.includes(lecture);
  }

  /** What each grade would do today, as [words, seconds, …], if the server has said. */
  outcomes(id, day = this.today) {
    const ofNew = this.#isCovered(id) ? day.first_outcomes : day.unexamined_outcomes;
    const given = this.flashcards.has(id) ? this.flashcards.get(id).outcomes[day.number] : ofNew;
    return typeof given === "number" ? this.queue.outcomes[given] : given;
  }

  #isCovered(id) {
    return this.covers(this.deck.flashcards.get(id)?.lecture);
  }

  /** Days after the last that was sent are like it, but for their intervals. */
  #dayAt(time) {
    const last = this.queue.days.at(-1);
    const number = last.number + 1 + Math.floor((time - last.ends) / (1000 * DAY_SECONDS));
    const later = { number };
    if (number <= this.queue.deadlines.at(-1)) {
      later.near_exam = last.near_exam;
      later.days_for_new = Math.max(1, last.days_for_new - (number - last.number));
    }
    return this.queue.days.find(({ ends }) => time < ends) ?? later;
  }

  #start({ round: key, mode, lecture, steps, at }, known) {
    const day = this.#dayAt(at).number;
    if (!known) this.rounds.set(key, { key, mode, lecture, day, steps, grades: [], passed: 0 });
  }

  #review({ key, flashcard, grade, at, queued }, round) {
    if (this.#counted.has(key)) return;
    this.#before.set(key, this.flashcards.get(flashcard));
    moveToEnd(this.flashcards, flashcard, queued ?? this.#after(flashcard, grade, at));
    round?.grades.push({ key, flashcard, grade });
  }

  #after(id, grade, at) {
    const [before, day] = [this.flashcards.get(id), this.#dayAt(at)];
    const [, seconds, then] = this.outcomes(id, day)?.[grade - 1] ?? [
      null,
      unknownWait(before, grade),
    ];
    const days = Math.floor(seconds / DAY_SECONDS);
    const deadlines = this.#isCovered(id) ? this.queue.deadlines : [];
    return {
      due: Math.min(day.number + days, ...deadlines.filter((each) => each > day.number)),
      returns: seconds && !days ? at + 1000 * seconds : null,
      met: before?.met ?? day.number,
      missed: grade === AGAIN,
      reviews: (before?.reviews ?? 0) + 1,
      outcomes: then ? { [day.number]: then } : {},
    };
  }

  #undo({ review, flashcard, at, queued }, round) {
    if (!round?.grades.some(({ key }) => key === review)) return;
    round.grades = round.grades.filter(({ key }) => key !== review);
    if (round.steps && !round.steps.includes(flashcard)) round.steps.unshift(flashcard);
    let restored = this.#before.has(review) ? this.#before.get(review) : queued;
    if (!this.#before.has(review) && queued === undefined) {
      // The queue has only what came of that grade. Until the server says more, it is new or due.
      const after = this.flashcards.get(flashcard);
      const [due, reviews] = [this.#dayAt(at).number, after?.reviews - 1];
      restored = reviews && { ...after, due, reviews, returns: null, outcomes: {} };
    }
    if (restored) this.flashcards.set(flashcard, restored);
    else this.flashcards.delete(flashcard);
  }

  #skip({ problem }, round) {
    if (!round?.steps.some((step) => step.problem === problem)) return;
    round.steps = round.steps.filter((step) => step.problem !== problem);
    round.passed += 1;
  }
}

/** Where the server has not said: a miss comes back soon, and the rest wait to hear from it. */
function unknownWait(before, grade) {
  if (grade === AGAIN) return 60;
  return before?.missed ? DAY_SECONDS : Number.POSITIVE_INFINITY;
}

function moveToEnd(map, key, value) {
  map.delete(key);
  map.set(key, value);
}
