// The offer, on the home page and on Today, to go on reading from where the student stopped.

import { forgetPages } from "../site/memory.js";
import { cardsIn, describe, forgetPlace, lastPlace, locate, savePlace, wordsOf } from "./place.js";

const PATIENCE_MS = 3000;

const offer = document.querySelector(".continue-reading");
const lectures = [...document.querySelectorAll(".syllabus-entry h3 a, #sg-lectures a")];
const linkTo = (path) => lectures.find((link) => link.pathname === path);

/** Finds the place in the lecture as it is now, which may have other cards or another address. */
async function relocate(place) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(place.path, { cache: "no-cache", signal });
  const cards = cardsIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  const [card, path] = [locate(place, cards), new URL(response.url).pathname];
  if (lastPlace()?.path !== place.path) return; // another tab has read on meanwhile
  if (card && linkTo(path)) {
    savePlace({
      ...place,
      ...describe(card, cards),
      path,
      revision: linkTo(path).dataset.revision,
    });
  } else if (response.status === 404) {
    forgetPlace();
  }
}

function show(lead, title, href) {
  offer.querySelector("small").textContent = lead;
  offer.querySelector("strong").textContent = title;
  Object.assign(offer, { href, hidden: false });
  replaceBeginning();
}

/** A reader with no grades is past the beginning, so the offer takes the first lecture's place. */
function replaceBeginning() {
  const first = document.getElementById("sg-begin");
  if (!first) return;
  document.getElementById("today").textContent = "Carry on reading";
  first.replaceWith(offer);
}

async function makeOffer() {
  const left = lastPlace();
  const isStale = left && left.revision !== linkTo(left.path)?.dataset.revision;
  // Without an answer, the place as it was is the best there is.
  if (isStale && !offer.matches("[data-offline] *")) await relocate(left).catch(() => {});
  const place = lastPlace();
  const link = linkTo(place?.path);
  const next = lectures[lectures.indexOf(link) + 1];
  if (!link || (place.isFinished && !next)) offer.hidden = true;
  else if (place.isFinished) show("Continue reading · Next lecture", wordsOf(next), next.href);
  else if (!place.title) show("Continue reading", wordsOf(link), `${link.href}#${place.id}`);
  else show(`Continue reading · ${wordsOf(link)}`, place.title, `${link.href}#${place.id}`);
}

forgetPages((path) => path.startsWith(offer.dataset.lectures) && !linkTo(path));
makeOffer();
// The student may have read on since, in another tab or before pressing Back.
document.addEventListener("visibilitychange", () => document.hidden || makeOffer());
