// The home page's offer to go on reading from where the student stopped.

import { cardsIn, describe, lastPlace, locate, savePlace, wordsOf } from "./place.js";

const PATIENCE_MS = 3000;

const offer = document.querySelector(".continue-reading");
const lectures = [...document.querySelectorAll(".syllabus-entry h3 a")];
const linkTo = ({ path }) => lectures.find((link) => link.pathname === path);
const revisionOf = (place) => linkTo(place)?.dataset.revision ?? "withdrawn";

/** The place in the lecture as it is now, which may have other cards or another address. */
async function relocated(place) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(place.path, { cache: "no-cache", signal });
  if (!response.ok && response.status !== 404) return place;
  const cards = cardsIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  const card = locate(place, cards);
  const now = card ? { ...describe(card, cards), path: new URL(response.url).pathname } : {};
  const found = { ...place, ...now };
  found.revision = revisionOf(found);
  if (lastPlace()?.path === place.path) savePlace(found);
  return found;
}

function show(lead, title, href) {
  offer.querySelector("small").textContent = lead;
  offer.querySelector("strong").textContent = title;
  Object.assign(offer, { href, hidden: false });
}

async function makeOffer() {
  let place = lastPlace();
  if (place && place.revision !== revisionOf(place) && !offer.matches("[data-offline] *")) {
    place = await relocated(place).catch(() => place);
  }
  const link = place && linkTo(place);
  const next = lectures[lectures.indexOf(link) + 1];
  if (!link || (place.isFinished && !next)) offer.hidden = true;
  else if (place.isFinished) show("Continue reading · Next lecture", wordsOf(next), next.href);
  else if (!place.title) show("Continue reading", wordsOf(link), `${link.href}#${place.id}`);
  else show(`Continue reading · ${wordsOf(link)}`, place.title, `${link.href}#${place.id}`);
}

makeOffer();
// The student may have read on since, in another tab or before pressing Back.
document.addEventListener("visibilitychange", () => document.hidden || makeOffer());
