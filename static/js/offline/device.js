// What every student's page does for the copies on the device: it keeps the worker informed.

import "./app.js";
import "./clearing.js";
import "./reconnecting.js";
import { addresses, canSave, onNews, tell } from "./registration.js";

const root = document.documentElement;
const RETURN_MS = 60_000;

let checkedAt = Date.now();

function check() {
  checkedAt = Date.now();
  tell({ check: true });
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
  const isUnseen =
    navigator.serviceWorker.controller?.scriptURL !== new URL(addresses.worker, location).href;
  tell({
    theme: chosenTheme(),
    opened: isUnseen && !root.dataset.offline ? [location.pathname] : undefined,
  });

  addEventListener("online", check);
  document.addEventListener("checkcopies", check);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - checkedAt > RETURN_MS) check();
  });
  onNews(({ isRevised }) => isRevised && document.dispatchEvent(new Event("coursechange")));
}
