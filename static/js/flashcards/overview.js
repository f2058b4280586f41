// Reloads a page of totals after Back, and once grades that a round left unsent have been saved.

import { outbox, waiting } from "./outbox.js";

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

let edited = false;
addEventListener("input", () => {
  edited = true;
});

outbox.addEventListener("saved", () => {
  if (!waiting.length && !edited) location.reload();
});
