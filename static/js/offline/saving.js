// Brings the device's copies into line with the course, and with what the student asked for.
//
// It fails closed twice over: a page is kept only if the server's index lists it, and only if the
// reply says that it is the same for every student.

import { Copies } from "./copies.js";
import { download } from "./download.js";
import { needsOf } from "./needs.js";
import { OutdatedIndex, Pages } from "./pages.js";

const { site } = self;
const RECHECK_MS = 10 * 60_000;
const REDIRECT_MS = 4_000;
const RETRIES = 3; // of a download that an edit has overtaken

export const copies = new Copies(site);
let updates = new AbortController(); // those that are under way or waiting
let isCleared = false;

/**
 * One update at a time, each as far as the signal and the room allow; the next takes up the rest.
 *
 * `wishes` change the record, `opened` are paths that the student has opened, `reply` is a page
 * that the server has just sent, and `check` asks for the index even if nothing suggests a change.
 */
export async function update(
  { wishes = {}, opened = [], reply, check = false },
  retries = RETRIES,
) {
  const { signal } = updates;
  const isOvertaken = await navigator.locks.request(copies.name, async () => {
    if (isCleared) return;
    const before = await copies.record();
    const record = { ...before, ...wishes };
    if (wishes.whole) record.isSettled = false; // an author who has logged out now gets the rest
    const pages = new Pages(reply, signal);
    let trouble;
    try {
      try {
        if (check || isBehind(record, reply)) await fetchIndex(record, pages);
      } finally {
        noteOpened(record, opened);
        record.isSettled &&= goalOf(record) === goalOf(before);
        if (!record.isSettled) await prune(record, before.index);
        if (JSON.stringify(record) !== JSON.stringify(before)) await copies.write("record", record);
      }
      if (record.isSettled || !record.index) return;
      announce({});
      await saveAll(record, pages, signal);
    } catch (error) {
      if (error instanceof OutdatedIndex && retries) return true;
      if (!signal.aborted) trouble = error.name === "QuotaExceededError" ? "full" : "unreachable";
    } finally {
      // Most updates change nothing, and a message can cost a page just left its place in memory.
      if (check || trouble || !record.isSettled) announce({ trouble });
    }
  });
  if (isOvertaken && !signal.aborted) await update({ check: true }, retries - 1);
}

/** Tells open pages. A BroadcastChannel would also cost those behind Back their place in memory. */
export async function announce(news) {
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) {
    page.postMessage({ about: copies.name, ...news });
  }
}

export function stop() {
  updates.abort();
  updates = new AbortController();
}

export function stopForGood() {
  isCleared = true;
  stop();
}

export async function noteTheme(theme) {
  if (!isCleared && theme !== ((await copies.read("theme")) ?? "")) {
    await copies.write("theme", theme);
  }
}

const goalOf = ({ index, opened, whole, kept }) => JSON.stringify([index, opened, whole, kept]);

function isBehind({ index, checked }, reply) {
  if (!index || Math.abs(Date.now() - checked) > RECHECK_MS) return true;
  return Boolean(reply) && reply.headers.get("Course-Revision") !== index.revision;
}

async function fetchIndex(record, pages) {
  const index = await pages.index(!record.index);
  // If the passcode has changed, the copies leave, and come back once the new one is given.
  if (!index) await copies.deleteAll();
  if (index && index.course !== site.course) throw new Error("Another course is served here now.");
  const present = (path) => (!index || path in openable(index) ? path : movedTo(path));
  const opened = await Promise.all(record.opened.map(present));
  Object.assign(record, { index, opened, checked: Date.now() });
}

/** Where a lecture's former address now leads, so that one which is renamed stays on the device. */
async function movedTo(path) {
  const options = { cache: "no-store", signal: AbortSignal.timeout(REDIRECT_MS) };
  const response = await fetch(path, options).catch(() => null);
  return response ? new URL(response.url).pathname : path;
}

function noteOpened(record, paths) {
  if (!record.index) return;
  const opened = new Set([...record.opened, ...paths]);
  const listed = openable(record.index);
  record.opened = [...opened].filter((path) => path in listed);
}

/** The pages that are saved when they are opened, with their revisions. */
const openable = ({ lectures, explorers }) => ({ ...lectures, ...explorers });

/** Each page that belongs on the device with its revision, the most needed first. */
function wantedPages({ index, opened, whole }, saved = []) {
  if (!index) return new Map();
  const revisions = { ...index.essentials, ...openable(index) };
  const paths = [
    ...opened.slice(-1),
    ...Object.keys(index.essentials),
    ...opened,
    ...(whole ? [...saved, ...Object.keys(index.lectures)] : []),
  ];
  return new Map(paths.filter((path) => path in revisions).map((path) => [path, revisions[path]]));
}

/** The files that are wanted though no saved page may use them. */
function otherFiles({ index, whole, kept }) {
  if (!index) return [];
  const fonts = site.fonts.filter((name) => whole || kept.some((one) => one.endsWith(name)));
  const polyfills = new URLSearchParams(location.search).getAll("polyfill");
  const statics = [...fonts, ...polyfills].map((name) => index.statics + name);
  return [...statics, ...kept.filter(isImage)];
}

const isImage = (path) => path.startsWith(site.files);
const needsIn = (copy) => JSON.parse(copy?.headers.get("Saved-Needs") ?? "[]");
const revisionOf = (copy) => copy?.headers.get("Saved-Revision");

/** Removes what is withdrawn or no longer wanted. */
async function prune(record, formerIndex) {
  const pages = wantedPages(record);
  const { lectures = {}, images = {} } = record.index ?? {};
  // A withdrawn lecture's text is in these too, so they go now, even if no new copy can be had.
  if (Object.keys(formerIndex?.lectures ?? {}).some((path) => !(path in lectures))) {
    for (const path of site.reference) pages.delete(path);
  }
  const files = otherFiles(record);
  for (const path of pages.keys()) files.push(...needsIn(await copies.match(path)));
  const wanted = new Set(files.filter((path) => !isImage(path) || path in images));
  for (const path of await copies.paths()) {
    if (!pages.has(path) && !wanted.has(path)) await copies.delete(path);
  }
}

async function saveAll(record, pages, signal) {
  const { index } = record;
  for (const [path, revision] of wantedPages(record, await copies.paths())) {
    if (revisionOf(await copies.match(path)) !== revision) {
      const page = await pages.get(path, index);
      if (page) await savePage(path, page, revision, index, signal);
      else {
        await copies.delete(path);
        record.opened = record.opened.filter((other) => other !== path);
      }
      announce({});
    }
    await saveFiles(needsIn(await copies.match(path)).filter(isImage), index, signal);
  }
  await saveFiles(otherFiles(record), index, signal);
  await prune(record, index);
  await copies.write("record", { ...record, isSettled: true });
}

/** Saves the page after its scripts and styles, so that an upgrade cut short breaks no copy. */
async function savePage(path, { text: html, headers }, revision, index, signal) {
  const needs = needsOf(html, { statics: index.statics, files: site.files });
  const statics = needs.filter((need) => !isImage(need));
  await saveFiles(statics, index, signal);
  await replace(path, html, headers, {
    "Content-Type": "text/html; charset=utf-8",
    "Saved-Revision": revision,
    "Saved-Needs": JSON.stringify(needs),
  });
}

/** A static file never changes, and the browser's own cache usually has it. */
async function saveFiles(paths, index, signal) {
  for (const path of paths) {
    const revision = isImage(path) ? index.images[path] : "static";
    if (!revision || revisionOf(await copies.match(path)) === revision) continue;
    const response = await download(path, isImage(path) ? "no-cache" : "force-cache", signal);
    if (!response.ok) continue;
    await replace(path, await response.blob(), response.headers, { "Saved-Revision": revision });
  }
}

/** If there is no room for the new copy, the old one goes all the same: it is out of date. */
async function replace(path, body, sent, notes) {
  const headers = new Headers(sent);
  for (const [name, value] of Object.entries(notes)) headers.set(name, value);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  try {
    await copies.put(path, new Response(body, { headers }));
  } catch {
    await copies.delete(path);
    await copies.put(path, new Response(body, { headers }));
  }
}
