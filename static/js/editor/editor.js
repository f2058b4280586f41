// The editing page. Saving comes first: it may bring back unsaved text for the preview to show.
import "./saving.js";
import { followCaret } from "./preview.js";
import { area, goToLine } from "./source.js";

const editor = document.querySelector(".editor");
const switches = editor.querySelectorAll("[data-show]");

/** A narrow screen has room for one pane. */
function showPane(name) {
  editor.dataset.showing = name;
  for (const button of switches) button.ariaPressed = button.dataset.show === name;
  if (name === "preview") followCaret();
}

for (const button of switches) button.onclick = () => showPane(button.dataset.show);
area.addEventListener("wanted", () => showPane("source"));

const line = Number(new URLSearchParams(location.search).get("line"));
if (line) goToLine(line);
