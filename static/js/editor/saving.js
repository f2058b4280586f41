// Saving, and what happens when the file on disk is no longer the one that was opened.
import { dismiss, notify } from "./notices.js";
import { ask } from "./requests.js";
import { area, replaceAll, reset } from "./source.js";
import { Unsaved } from "./unsaved.js";

const form = document.getElementById("sg-save");
const status = document.getElementById("sg-status");
const conflict = document.getElementById("sg-conflict");
const unsaved = new Unsaved(form.dataset.course, JSON.parse(form.dataset.paths));

// The file as this text began: `base` is its fingerprint, which the server checks on saving.
// On a slow connection, typing may have begun before this script arrived.
let opened = { text: area.defaultValue, base: form.elements.base.value };
let onDisk = opened; // the file as it was last seen, which recovered text may predate
let isKept = true;
let saves = Promise.resolve();

function say(message) {
  if (status.textContent !== message) status.textContent = message;
}

function noteChange() {
  const changed = area.value !== opened.text;
  if (!changed) unsaved.forget();
  isKept = !changed || unsaved.keep({ text: area.value, opened });
  say(changed ? "Unsaved" : "Saved");
}

/** Carry on from the file as it is on disk, with `text` in the editor. Undo brings the old back. */
function carryOnFrom(file, text = area.value) {
  opened = { text: file.text, base: file.base };
  onDisk = opened;
  if (text !== area.value) replaceAll(text);
  for (const topic of ["saving", "recovered", "changed", "missing"]) dismiss(topic);
  noteChange();
}

function save() {
  // One at a time: each save's base is the reply to the one before.
  saves = saves.then(async () => {
    const text = area.value;
    say("Saving…");
    try {
      const fields = new URLSearchParams({ text, base: opened.base, original: opened.text });
      const reply = await ask(form.action, fields);
      carryOnFrom({ text, base: reply.base });
      area.dispatchEvent(new Event("saved"));
      if (reply.moved_to) location.replace(reply.moved_to); // the lecture has been renamed
    } catch (error) {
      say("Not saved");
      const found = error.reply?.conflict;
      if (!found) notify("saving", "bad", `Not saved. ${error.message} Your text is still here.`);
      else if (area.value === text) showConflict(found);
      else save(); // the comparison must include what was typed meanwhile
    }
  });
}

function showConflict({ html, theirs, combined }) {
  conflict.innerHTML = html;
  conflict.onclick = (event) => {
    const choice = event.target.dataset.choice;
    if (!choice) return;
    event.preventDefault();
    conflict.close();
    if (choice === "later") return;
    carryOnFrom(theirs, { mine: area.value, theirs: theirs.text, both: combined }[choice]);
    if (choice !== "theirs") save();
  };
  if (!conflict.open) conflict.showModal();
}

async function lookAtDisk() {
  const queue = saves;
  await queue;
  const address = `${form.dataset.source}?base=${opened.base}`;
  const file = await ask(address).catch(() => null); // a save would report the failure
  if (!file || queue !== saves || file.base === opened.base) return;
  const act = () =>
    area.value === opened.text && file.base ? carryOnFrom(file, file.text) : save();
  notify("changed", "warn", "This file has changed on disk.", ["Catch up", act]);
}

/** Puts a record's text in the editor. Whatever was unsaved there stays in a record of its own. */
async function recover(record) {
  await saves; // or its reply would give this older text the newest base
  const taken = await unsaved.take(record);
  if (taken) {
    const discard = () => carryOnFrom(onDisk, onDisk.text);
    opened = taken.opened;
    reset(taken.text);
    area.dispatchEvent(new Event("input"));
    notify("recovered", "", "Your unsaved changes are back.", ["Discard them", discard]);
  }
  offerOthers();
  return Boolean(taken);
}

/** Points out the text that other tabs hold for this file, or have left behind. */
async function offerOthers() {
  const others = await unsaved.others(onDisk.text);
  const left = others.filter((record) => !record.inUse);
  if (left.length) {
    const what = left.length > 1 ? `${left.length} other unsaved texts` : "another unsaved text";
    const open = [left.length > 1 ? "Open the next" : "Open it", () => recover(left.at(-1))];
    notify("others", "warn", `This browser has ${what} for this file.`, open);
  } else if (others.length) {
    notify("others", "", "Another tab has unsaved changes to this file.");
  } else dismiss("others");
}

/** Resolves to whether unsaved text was brought back. */
async function start() {
  const query = new URLSearchParams(location.search);
  if (query.has("restored")) {
    // The restored version is what was asked for, so unsaved text is only offered.
    await unsaved.setAllAside();
    history.replaceState(null, "", location.pathname);
  }
  const record = await unsaved.toResume(onDisk.text);
  if (record && area.value === onDisk.text) return recover(record);
  offerOthers();
  return false;
}

if (area.value !== opened.text) noteChange();
export const started = start();
area.addEventListener("input", noteChange);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
addEventListener("keydown", (event) => {
  const isS = /^[a-z]$/i.test(event.key) ? /s/i.test(event.key) : event.code === "KeyS";
  if (!isS || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  if (!area.readOnly && !event.repeat) save();
});
addEventListener("focus", lookAtDisk);
addEventListener("focus", offerOthers);
addEventListener("storage", offerOthers);
addEventListener("beforeunload", (event) => {
  if (!isKept) event.preventDefault();
});
