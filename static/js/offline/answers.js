// What the worker answers with: the server's reply if one comes, and otherwise a copy.

import { announce, copies, update } from "./saving.js";

const { site } = self;
// How long the server is given: when there is a copy, the same after a hang, and with no copy.
const PATIENCE_MS = { usual: 4_000, short: 1_500, long: 10_000 };
const HANG_LASTS_MS = 30_000;
const LAST_RESORT = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>Offline</title>
<body style="margin: 3rem 1.5rem; font: 1.125rem/1.5 sans-serif; text-align: center">
<main><h1>This page needs a connection</h1><p>The server cannot be reached.
<p><a href="">Try again</a> · <a href="${site.home}">Home</a></main>`;

let hungAt = 0;
let reconnectedAt = 0;

/** The server has answered a page's probe, so a slow page is worth waiting for. */
export function noteReconnected() {
  [hungAt, reconnectedAt] = [0, Date.now()];
}

/** A page, or whatever else the student has followed a link to. */
export async function page(event, path) {
  // The browser's own request, unlike one made here, tells the server that it is for a page.
  const sent = Promise.resolve(event.preloadResponse).then(
    (early) => early ?? fetch(event.request),
  );
  if (event.request.destination !== "document") return sent; // a frame, or a download
  event.waitUntil(sent.then((response) => learnFrom(response, path)).catch(() => {}));
  const kind = kindOf(path);
  const copy = await copies.match({ home: site.offline, rounds: site.rounds }[kind] ?? path);
  const patience = copy ? patienceWithCopy() : PATIENCE_MS.long;
  const isInstructors = path.startsWith(site.instructor); // some of those pages take long to make
  const response = await inTime(copy ? sent.then(whole) : sent, isInstructors ? 0 : patience);
  if (response) return response;
  if (copy) return copy.headers.has("Saved-Needs") ? asOffline(copy, kind) : copy;
  if (path.startsWith(site.papers)) return offlinePage("paper");
  return offlinePage(path === site.search ? "search" : "missing");
}

/** A form. One that starts a round of flashcards starts it on the device instead. */
export async function form({ request }, path) {
  const fields = path === site.startRound && (await copies.match(site.rounds)) && request.clone();
  const response = await inTime(fetch(request), fields ? patienceWithCopy() : 0);
  if (response) return response;
  if (fields) return Response.redirect(`${site.rounds}?${await fields.text()}`, 303);
  await announce({ isUnsent: true });
  return new Response(null, { status: 204 }); // which leaves the page, and all typed in it, as it is
}

export async function staticFile({ request }, path) {
  return (await copies.match(path)) ?? fetch(request);
}

export async function image({ request }, path) {
  const copy = await copies.match(path);
  if (!copy) return fetch(request);
  if (isHanging()) return copy;
  return (await inTime(fetch(request), PATIENCE_MS.usual)) ?? copy;
}

function kindOf(path) {
  if (path === site.home || path === site.offline) return "home";
  const isRounds = site.roundPages.includes(path) || path.startsWith(`${site.startRound}/`);
  return isRounds ? "rounds" : "copy";
}

function learnFrom(response, path) {
  if (!response.headers.has("Course-Revision")) return;
  const isShared = response.headers.get("Offline-Copy") === "allowed";
  if (isShared) return update({ reply: response.clone(), opened: [path] });
  return update({ reply: response, opened: path.startsWith(site.explorers) ? [path] : [] });
}

/** A weak signal may bring the start of a page and then stall. */
async function whole(response) {
  await response.clone().arrayBuffer();
  return response;
}

const isHanging = () => Date.now() - hungAt < HANG_LASTS_MS;

function patienceWithCopy() {
  if (Date.now() - reconnectedAt < PATIENCE_MS.short) return PATIENCE_MS.long;
  return isHanging() ? PATIENCE_MS.short : PATIENCE_MS.usual;
}

/** The reply, or nothing if there is no signal. With no `patience`, it waits as a browser would. */
function inTime(sent, patience) {
  return new Promise((resolve) => {
    let timer;
    if (patience) {
      timer = setTimeout(() => {
        hungAt = Date.now();
        resolve();
      }, patience);
    }
    sent
      .then((response) => (isFailure(response) ? undefined : response))
      .catch(() => {})
      .then((response) => {
        clearTimeout(timer);
        if (response) hungAt = 0;
        resolve(response);
      });
  });
}

/** A proxy's word that it cannot reach the server, or Firefox's that a page's request failed. */
function isFailure({ type, status, headers }) {
  return type === "error" || (status >= 502 && !headers.has("Course-Revision"));
}

async function offlinePage(kind) {
  const copy = await copies.match(site.offline);
  if (copy) return asOffline(copy, kind, 503);
  return new Response(LAST_RESORT, { status: 503, headers: { "Content-Type": "text/html" } });
}

/** The copy, marked as one, and in the present theme rather than the one it was saved in. */
async function asOffline(copy, kind, status = 200) {
  const theme = await copies.read("theme");
  const marks = ` data-offline="${kind}" data-copy="${copy.headers.get("Saved-Revision")}"`;
  const themed = ["light", "dark"].includes(theme) ? ` data-theme="${theme}"` : "";
  const html = (await copy.text()).replace(
    /<html[^>]*/,
    (tag) => tag.replace(/ data-theme="\w+"/, "") + themed + marks,
  );
  return new Response(html, { status, headers: copy.headers });
}
