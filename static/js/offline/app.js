// The site as an app on the home screen, where there is no address bar and no Back button.

import { Stored } from "../site/storage.js";
import { addresses } from "./registration.js";

export const isApp = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

const tickets = new Stored("app");

/** Joins the browser that installed the app. Only an app may, or a link could join a stranger. */
async function join(ticket) {
  if (tickets.get("tried")) return;
  const body = new URLSearchParams({ ticket });
  const { joined } = await (await fetch(addresses.join, { method: "POST", body })).json();
  if (joined === undefined) return; // refused for now, so the next launch tries again
  tickets.set("tried", true);
  if (joined) location.reload();
}

function addWaysBack() {
  const back = document.getElementById("sg-back");
  back.hidden = location.pathname === document.documentElement.dataset.home;
  back.addEventListener("click", () => {
    if (history.length > 1) history.back();
    else location.assign(document.documentElement.dataset.home);
  });
  // A PDF or an image has no bar of ours, so it opens in a window that can be closed.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]");
    if (link?.getAttribute("href").startsWith(addresses.files)) link.target = "_blank";
  });
}

const [, ticket] = location.hash.match(/^#app=(.+)/) ?? [];
if (ticket) history.replaceState(history.state, "", location.pathname);
if (isApp) {
  addWaysBack();
  document.getElementById("sg-bring-progress")?.removeAttribute("hidden");
  if (ticket) join(ticket).catch(() => {});
}
