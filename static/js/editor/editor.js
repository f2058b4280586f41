// The editing page. On a narrow screen it shows one pane at a time.
import { followCaret } from "./preview.js";
import { started } from "./saving.js";
import { area, goToLine } from "./source.js";

const editor = document.querySelector(".editor");
const switches = editor.querySelectorAll("[data-show]");

function showPane(name) {
  editor.dataset.showing = name;
  for (const button of switches) button.ariaPressed = button.dataset.show === name;
  if (name === "preview") followCaret();
}

for (const button of switches) button.onclick = () => showPane(button.dataset.show);
area.addEventListener("wanted", () => showPane("source"));

const line = Number(new URLSearchParams(location.search).get("line"));
if (line) goToLine(line);
// Bringing back unsaved text moves the caret.
if ((await started) && line) goToLine(line);
