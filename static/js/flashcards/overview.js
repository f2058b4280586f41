// Reloads a page of totals after Back, and once grades that a round left unsent have been saved.

import { unsent } from "./device.js";
import { carryOver } from "./status.js";
import { sync } from "./sync.js";

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

let edited = false;
addEventListener("input", () => {
  edited = true;
});

sync.addEventListener("saved", () => {
  if (unsent().length || edited) return;
  carryOver();
  location.reload();
});
