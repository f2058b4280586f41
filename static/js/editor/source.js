// The text being edited. It is a plain textarea, so undo, spelling and phone keyboards all work.
// Behind it lies an invisible copy, a block for each line, which carries the numbers and marks.
export const area = document.getElementById("sg-source");
const backdrop = document.getElementById("sg-lines");
let lines = [];

/** How many items at the start, and then at the end, two arrays or strings have in common. */
function sharedEnds(old, fresh) {
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  let tail = 0;
  while (head < most && old[head] === fresh[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return [head, tail];
}

function redraw() {
  const fresh = area.value.split("\n");
  const [head, tail] = sharedEnds(lines, fresh);
  const rows = [...backdrop.children];
  const added = document.createDocumentFragment();
  for (const textContent of fresh.slice(head, fresh.length - tail)) {
    const className = /^#{1,2} /.test(textContent) ? "heading" : "";
    added.append(Object.assign(document.createElement("div"), { textContent, className }));
  }
  backdrop.insertBefore(added, rows[lines.length - tail] ?? null);
  for (const row of rows.slice(head, lines.length - tail)) row.remove();
  lines = fresh;
}

export function caretLine() {
  return area.value.slice(0, area.selectionStart).split("\n").length;
}

export function markLines(diagnostics) {
  for (const row of backdrop.querySelectorAll("[data-severity]")) delete row.dataset.severity;
  for (const { line, severity } of diagnostics) {
    const row = backdrop.children[line - 1];
    if (row && row.dataset.severity !== "error") row.dataset.severity = severity;
  }
}

export function select(start, end = start) {
  area.dispatchEvent(new Event("wanted")); // a phone may be showing the preview instead
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, end);
  const row = backdrop.children[caretLine() - 1];
  const pane = area.closest(".source");
  pane.scrollTop = row.offsetTop - pane.clientHeight / 3;
}

export function goToLine(number) {
  select(lines.slice(0, Math.max(number, 1) - 1).reduce((sum, line) => sum + line.length + 1, 0));
}

/** Only execCommand, deprecated though it is, puts a change on the browser's undo stack. */
export function replace(start, end, text) {
  select(start, end);
  // Chromium's insertText lays the page out again for every line. Firefox has no insertHTML here.
  const html = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  if (text.includes("\n") && document.execCommand("insertHTML", false, html)) return;
  if (text || end > start) document.execCommand(text ? "insertText" : "delete", false, text);
}

export function replaceAll(text) {
  // By whole characters, so that an emoji is never cut in two.
  const [old, fresh] = [[...area.value], [...text]];
  const [head, tail] = sharedEnds(old, fresh);
  const start = old.slice(0, head).join("").length;
  const rest = old.slice(old.length - tail).join("").length;
  replace(start, area.value.length - rest, text.slice(start, text.length - rest));
}

export function reset(text) {
  area.value = text;
  area.setSelectionRange(0, 0);
  redraw();
}

area.addEventListener("input", redraw);
redraw();
