// A round's own page. It comes with the queue and its first flashcards, and the runner takes over.

import { addresses } from "./addresses.js";
import { indexed } from "./deck.js";
import { adoptQueue, queueStatus } from "./device.js";
import { catchUp, prepare, render, run } from "./runner.js";

const { key } = document.querySelector(".round").dataset;
const held = (selector) => JSON.parse(document.querySelector(selector).textContent);
const served = held("#queue");

if (served) {
  const isOldPage = queueStatus().checked > served.now;
  if (!isOldPage) adoptQueue(served);
  history.replaceState(null, "", addresses.round + key);
  run(key, indexed(held("#opening-deck")));
  prepare().then(isOldPage ? catchUp : () => render());
} else {
  // A form was sent before the scripts had come, and led to the page without a queue.
  const whole = new URL(location);
  whole.searchParams.delete("plain");
  location.replace(whole);
}
