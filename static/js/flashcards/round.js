// A round's own page. It comes with the queue and its first flashcard, and the runner takes over.

import { addresses } from "./addresses.js";
import { adoptQueue, queueStatus } from "./device.js";
import { catchUp, prepare, render, run } from "./runner.js";

const { key } = document.querySelector(".round").dataset;
const served = JSON.parse(document.querySelector("#queue").textContent);
const isOldPage = queueStatus().checked > served.now;

if (!isOldPage) adoptQueue(served);
history.replaceState(null, "", addresses.round + key);
run(key);
prepare().then(isOldPage ? catchUp : () => render());
