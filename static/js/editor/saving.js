// Saving, and what happens when the file on disk is no longer the one that was opened.
import { dismiss, notify } from "./notices.js";
import { ask } from "./requests.js";
import { area, replaceAll, reset } from "./source.js";
import { Unsaved } from "./unsaved.js";

const form = document.getElementById("sg-save");
const status = document.getElementById("sg-status");
const conflict = document.getElementById("sg-conflict");
const unsaved = new Unsaved(form.dataset.course, form.dataset.path);

// The file as this text began: `base` is its fingerprint, which the server checks on saving.
let opened = { text: area.value, base: form.elements.base.value };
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
      carryOnFrom({ text, base: (await ask(form.action, fields)).base });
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
  const file = await ask(form.dataset.source).catch(() => null); // a save would report the failure
  if (!file || queue !== saves || file.base === opened.base) return;
  const act = () =>
    area.value === opened.text && file.base ? carryOnFrom(file, file.text) : save();
  notify("changed", "warn", "This file has changed on disk.", ["Catch up", act]);
}

function recover() {
  const work = unsaved.find();
  if (!work || work.text === area.value) return unsaved.forget();
  const file = opened;
  opened = work.opened;
  reset(work.text);
  noteChange();
  const discard = () => carryOnFrom(file, file.text);
  notify("recovered", "", "Your unsaved changes are back.", ["Discard them", discard]);
}

recover();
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
addEventListener("beforeunload", (event) => {
  if (!isKept) event.preventDefault();
});
