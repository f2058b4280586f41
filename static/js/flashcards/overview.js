// Keeps a page of totals true: after Back, and after grades left unsent by a round arrive.

import { outbox, waiting } from "./outbox.js";

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

let edited = false;
addEventListener("input", () => {
  edited = true;
});

outbox.addEventListener("saved", () => {
  if (!waiting.length && !edited) location.reload();
});
