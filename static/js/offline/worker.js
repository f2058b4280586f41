// The service worker. The server puts `self.site`, the course and its addresses, before this.

import * as answers from "./answers.js";
import { noteTheme, stop, stopForGood, update } from "./saving.js";

const { site } = self;
const pathOf = (address) => new URL(address, location).pathname;

self.addEventListener("install", (event) => {
  // Where the browser can, it keeps scripts' requests, a slider's among them, away from the worker.
  event.addRoutes?.({ condition: { requestDestination: "" }, source: "network" });
  event.waitUntil(saveOpenPages().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(self.registration.navigationPreload.enable().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const answer = origin === location.origin && answerFor(event.request, pathname);
  if (answer) event.respondWith(answer(event, pathname));
});

self.addEventListener("message", (event) => {
  const { course = site.course, home = site.home, ...message } = event.data;
  if (course === site.course && home === site.home) event.waitUntil(actOn(message));
});

/** The first page of a visit came before there was a worker to see it. */
async function saveOpenPages() {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  await update({ opened: pages.map(({ url }) => pathOf(url)), check: true });
}

function answerFor(request, path) {
  const { method, mode, destination } = request;
  if (mode === "navigate")
    return method === "GET" ? answers.page : isOurForm(request) && answers.form;
  if (method !== "GET") return;
  // Any version's, since a saved page may be from before an upgrade.
  if (path.startsWith(site.anyStatics)) return answers.staticFile;
  if (destination === "image" && path.startsWith(site.files)) return answers.image;
}

/** Another site's form must reach the server as that site's, or the CSRF check would pass it. */
function isOurForm({ destination, referrer, headers }) {
  const isUpload = headers.get("Content-Type")?.startsWith("multipart/");
  return destination === "document" && referrer.startsWith(`${location.origin}/`) && !isUpload;
}

async function actOn({ clear, reconnected, theme, opened, whole, keep, check }) {
  if (clear) return stopForGood();
  if (reconnected) answers.noteReconnected();
  if (theme !== undefined) await noteTheme(theme);
  if (whole === false) stop();
  const wishes = { ...(whole !== undefined && { whole }), ...(keep && { kept: keep.map(pathOf) }) };
  if (opened || check || Object.keys(wishes).length) await update({ wishes, opened, check });
}
