// What every student's page does for the copies on the device: it keeps the worker informed.

import "./app.js";
import "./clearing.js";
import "./reconnecting.js";
import { Stored } from "../site/storage.js";
import { canSave, copies, onNews, tell, workerAddress } from "./registration.js";

const root = document.documentElement;
const RETURN_MS = 60_000;

const noticed = new Stored("course");
let checkedAt = Date.now();

function check() {
  checkedAt = Date.now();
  tell({ check: true });
}

/** Fires `coursechange`, once, when the worker has learnt of an edit or an upgrade. */
async function noticeRevision() {
  const [{ index }, known] = [await copies.record(), noticed.get("revision")];
  if (!index || index.revision === known) return;
  noticed.set("revision", index.revision);
  if (known) document.dispatchEvent(new Event("coursechange"));
}

function showTheme() {
  const paper = getComputedStyle(document.body).backgroundColor;
  for (const meta of document.querySelectorAll("meta[name=theme-color]")) meta.content = paper;
}

// The worker cannot read cookies, so it dresses a copy in the theme that it was last told of.
const chosenTheme = () => document.cookie.match(/(?:^|; )theme=(light|dark)/)?.[1] ?? "";

if (root.dataset.offline) {
  if (chosenTheme()) root.dataset.theme = chosenTheme();
  else delete root.dataset.theme;
  showTheme();
}
document.addEventListener("themechange", () => {
  showTheme();
  tell({ theme: chosenTheme() });
});

if (canSave) {
  // The worker sees for itself each page that it has answered.
  const isUnseen = navigator.serviceWorker.controller?.scriptURL !== workerAddress;
  tell({
    theme: chosenTheme(),
    opened: isUnseen && !root.dataset.offline ? [location.pathname] : undefined,
  });

  addEventListener("online", check);
  document.addEventListener("checkcopies", check);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - checkedAt > RETURN_MS) check();
  });
  onNews(noticeRevision);
  noticeRevision(); // the worker may have learnt of it before this page was listening
}
