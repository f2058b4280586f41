// Reloads a page of totals after Back, and once grades that a round left unsent have been saved.

import { unsent } from "./device.js";
import { carryOver } from "./status.js";
import { sync } from "./sync.js";

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A reload would lose what they have typed, or cancel the page that they have asked for.
// iOS sends no `beforeunload`.
let isInUse = false;
for (const type of ["input", "submit", "click", "beforeunload"]) {
  addEventListener(type, ({ target }) => {
    isInUse ||= type !== "click" || Boolean(target.closest("a[href]"));
  });
}

sync.addEventListener("saved", () => {
  if (unsent().length || isInUse) return;
  carryOver();
  location.reload();
});
