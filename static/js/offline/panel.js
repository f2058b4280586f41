// Marks the saved lectures in the list, and offers to save them all.

import { showNotice } from "../site/notices.js";
import { isApp } from "./app.js";
import { canSave, copies, onNews, tell } from "./registration.js";

const TROUBLES = {
  full: "This device has no room for the rest. What is saved will stay. Free some space, then try again.",
  unreachable:
    "The connection dropped. What is saved will stay, and the rest follows when you reconnect.",
};

const panel = document.getElementById("sg-save");
const parts = Object.fromEntries(
  [...panel.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]),
);
const sizes = new Map();
let trouble;
let showing = Promise.resolve();

const isOffline = () => Boolean(document.documentElement.dataset.offline);
const lectures = (count) => `${count} ${count === 1 ? "lecture" : "lectures"}`;

function inWords(bytes) {
  const megabytes = bytes / 1e6;
  return `${megabytes < 10 ? Math.max(0.1, megabytes).toFixed(1) : Math.round(megabytes)} MB`;
}

function refresh() {
  showing = showing.then(show).catch(() => {});
}

async function show() {
  const [record, paths] = [await copies.record(), new Set(await copies.paths())];
  markSaved(paths);
  const all = Object.keys(record.index?.lectures ?? {});
  if (!all.length) return;
  const saved = all.filter((path) => paths.has(path)).length;
  const isDone = record.whole && record.isSettled && saved === all.length;
  const isSaving = record.whole && !record.isSettled && !trouble && !isOffline();
  const hadFocus = panel.contains(document.activeElement);

  setText(parts.summary, summary(record, saved, all.length, isDone, isSaving));
  Object.assign(parts.progress, { hidden: !isSaving, max: all.length, value: saved });
  const matters = trouble === "full" || (record.whole && !record.isSettled);
  showNotice(parts.trouble, matters ? TROUBLES[trouble] : "", "warn");
  parts.undo.hidden = !record.whole;
  setText(parts.undo, isSaving ? "Cancel" : "Remove the download");
  parts.save.hidden = isDone || isSaving || isOffline();
  offer(record);
  panel.hidden = false;
  if (hadFocus) panel.querySelector("button:not([hidden])")?.focus();
}

function summary({ whole, isSettled }, saved, total, isDone, isSaving) {
  if (isDone) return "The whole course is saved on this device, and is kept up to date.";
  if (isSaving) return "Saving the course…";
  const count = `${saved} of ${lectures(total)} saved on this device.`;
  if (whole && isSettled)
    return `${count} The rest are shown to you as their author, so are not kept.`;
  if (isOffline()) return `${count} Saving more needs a connection.`;
  return whole ? count : `${count} Each is saved when you open it.`;
}

/** The button can be pressed only once it says how large the course is. */
function offer({ whole, index }) {
  if (!whole && !isOffline() && !sizes.has(index.size)) measure(index.size);
  const size = !whole && sizes.get(index.size);
  parts.save.disabled = !whole && !size;
  const amount = size ? ` (${inWords(size.download)})` : "";
  setText(parts.save, whole ? "Try again" : `Save the whole course${amount}`);
  parts.room.hidden = !size;
  if (size) {
    const room = `Once unpacked, it takes about ${inWords(size.stored)}.`;
    setText(parts.room, `${room} Videos and downloads are left out.`);
  }
}

async function measure(address) {
  sizes.set(address, null);
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    sizes.set(address, await response.json());
    refresh();
  } catch {
    sizes.delete(address); // asked for again at the worker's next news
  }
}

function markSaved(paths) {
  for (const link of document.querySelectorAll(".syllabus-entry h3 a")) {
    const isSaved = paths.has(link.pathname);
    const entry = link.parentElement;
    entry.querySelector(".saved-mark")?.remove();
    if (!isSaved && !isOffline()) continue;
    const mark = Object.assign(document.createElement("span"), {
      className: `badge saved-mark${isSaved ? " good" : ""}`,
      textContent: isSaved ? "Saved" : "Not saved",
    });
    entry.append(mark);
  }
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

if (canSave) {
  parts.install.hidden = isApp || !matchMedia("(pointer: coarse)").matches;
  parts.save.addEventListener("click", () => {
    navigator.storage?.persist?.();
    tell({ whole: true, check: true });
  });
  // It takes the other button's place, and so gets the second half of a double tap.
  parts.undo.addEventListener("click", ({ detail }) => detail > 1 || tell({ whole: false }));
  onNews((news) => {
    trouble = news.trouble;
    refresh();
  });
  addEventListener("pageshow", refresh);
  refresh();
  // Has the worker take up a download that was cut short, or say why it cannot.
  tell({ opened: [] });
}
