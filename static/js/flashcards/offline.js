// The page that stands in for /flashcards, /today and any round when there is no signal.

import { addresses } from "./addresses.js";
import { filled } from "./blanks.js";
import { randomKey } from "./device.js";
import { bindLectureChoice } from "./lecture-choice.js";
import {
  addressOf,
  canServerStart,
  catchUp,
  fieldsOf,
  prepare,
  run,
  standingNow,
  start,
} from "./runner.js";
import { nameOf, showTally } from "./score.js";
import { counted, statusRegion } from "./status.js";
import { inScope, newRound, stepsLeft, todaysWork } from "./steps.js";
import { sync } from "./sync.js";

const choice = document.querySelector("#round-choice");
const ownTitle = document.title;

/** Shows what the address asks for. A form that could not be sent leaves its fields in the query. */
function route() {
  const { pathname, search } = location;
  const query = new URLSearchParams(search);
  if (pathname === addresses.offline && query.has("mode") && standingNow()) {
    history.replaceState(null, "", addressOf(start(query)));
    return route();
  }
  const isRound = pathname.startsWith(addresses.round);
  const round = isRound ? pathname.slice(addresses.round.length) : query.get("round");
  const key = /^[a-z0-9]{8,32}$/.test(round ?? "") ? round : null;
  run(key);
  choice.hidden = Boolean(key);
  if (key) choice.replaceChildren();
  else showChoice(pathname === addresses.today, query.get("lecture"));
}

function showChoice(isToday, lecture) {
  const standing = standingNow();
  const isReady = standing?.deck.flashcards.size > 0;
  const last =
    isReady && !isToday && [...standing.rounds.values()].findLast(({ grades }) => grades.length);
  const values = {
    ...(isReady && isToday && today(standing)),
    ...(last && lastRound(standing, last)),
  };
  choice.replaceChildren(filled("choice", { isToday, isReady, ...values }));
  for (const key of choice.querySelectorAll("[name=key]")) key.value = randomKey();
  if (last) showTally(choice, last);
  if (isReady && !isToday) listLectures(standing, lecture);
  document.title = ownTitle;
  choice.before(statusRegion);
}

const flashcardsLeft = (standing, round) =>
  stepsLeft(standing, round).filter(({ problem }) => !problem).length;

function today(standing) {
  const { due, fresh } = todaysWork(standing, "");
  const round = [...standing.rounds.values()].findLast(
    ({ mode, day }) => mode === "today" && day === standing.today.number,
  );
  const [done, left] = round
    ? [round.grades.length + round.passed, flashcardsLeft(standing, round)]
    : [];
  return {
    due: due.length,
    fresh: fresh.length,
    work: due.length + fresh.length,
    tenMinutes: counted(
      newRound(standing, { mode: "today", lecture: "" }).steps.length,
      "flashcard",
    ),
    begun: left && addressOf(round.key),
    isAnother: Boolean(round),
    isOffline: !canServerStart(),
    done,
    total: left && done + stepsLeft(standing, round).length,
  };
}

const lastRound = (standing, round) => ({
  last: addressOf(round.key),
  lastName: nameOf(standing, round).filter(Boolean).join(" · "),
  left: flashcardsLeft(standing, round),
});

function listLectures(standing, chosen) {
  const [, all] = nameOf(standing, { mode: "shuffle", lecture: "" });
  const select = choice.querySelector("#lecture");
  for (const [slug, title] of [["", all], ...standing.deck.lectures]) {
    const { due, fresh, inOrder } = todaysWork(standing, slug);
    const option = new Option(title, slug, false, slug === chosen);
    Object.assign(option.dataset, {
      shuffle: counted(inScope(standing, slug).length, "flashcard"),
      review: inOrder.length ? `${due.length} due · ${fresh.length} new` : "Nothing due",
      action: inOrder.length ? "Review" : "Drill the weakest",
    });
    select.append(option);
  }
  bindLectureChoice(select);
}

choice.addEventListener("submit", (event) => {
  if (canServerStart()) return;
  event.preventDefault();
  history.pushState(null, "", addressOf(start(fieldsOf(event))));
  route();
});

// "Skip to content" changes only the fragment, which is no reason to start again.
addEventListener("popstate", () => location.hash || route());

sync.addEventListener("refreshed", async () => {
  if (choice.hidden) return;
  const lecture = choice.querySelector("#lecture")?.value;
  await prepare();
  if (!choice.hidden) showChoice(location.pathname === addresses.today, lecture);
});

prepare().then(() => {
  route();
  catchUp();
});
