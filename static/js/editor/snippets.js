// Putting a block into the text, never into the middle of another.
import { area, replace, select } from "./source.js";

let hasCaret = document.activeElement === area;
area.addEventListener("focus", () => {
  hasCaret = true;
});

/** The first gap, at or after `caret`, outside front matter, code, display maths and ::: blocks. */
function gapAfter(text, caret) {
  const lines = text.split("\n");
  let closer = null;
  let depth = 0;
  let end = -1;
  for (const [index, line] of lines.entries()) {
    end += line.length + 1;
    const fence = line.match(/^\s*(`{3,}(?!.*`)|~{3,}|\$\$\s*$)/)?.[1].trim();
    if (closer) closer = line.trim().startsWith(closer) ? null : closer;
    else if (fence || (index === 0 && line === "---")) closer = fence ?? line;
    else if (/^\s*:{3,}/.test(line)) depth = Math.max(depth + (/[^:\s]/.test(line) ? 1 : -1), 0);
    const besideBlank = !line.trim() || !lines[index + 1]?.trim();
    if (end >= caret && !closer && !depth && besideBlank) return end;
  }
  return text.length;
}

/** What stands between « and » in `block` ends up selected, ready to be typed over. */
export function insertBlock(block) {
  const text = area.value;
  const at = hasCaret ? gapAfter(text, area.selectionEnd) : text.length;
  const breaksBefore = at ? text.slice(Math.max(at - 2, 0), at).match(/\n*$/)[0].length : 2;
  const breaksAfter = text.slice(at, at + 2).match(/^\n*/)[0].length;
  const wantedAfter = at + breaksAfter === text.length ? 1 : 2;
  const padded =
    "\n".repeat(2 - breaksBefore) + block + "\n".repeat(Math.max(wantedAfter - breaksAfter, 0));
  replace(at, at, padded.replace(/[«»]/g, ""));
  select(at + padded.indexOf("«"), at + padded.indexOf("»") - 1);
}

const menu = document.getElementById("sg-snippets");
menu?.addEventListener("click", ({ target }) => {
  if (!target.dataset.snippet) return;
  menu.hidePopover();
  const number = 1000 + Math.floor(Math.random() * 9000);
  insertBlock(target.dataset.snippet.replaceAll("¤", number));
});
