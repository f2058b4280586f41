// Images that are chosen, pasted or dropped go into the course folder, and then into the text.
import { dismiss, notify } from "./notices.js";
import { ask } from "./requests.js";
import { insertBlock } from "./snippets.js";
import { area, select } from "./source.js";

const chooser = document.getElementById("sg-image");
const { address, limit } = chooser.dataset;

async function upload(files) {
  dismiss("image");
  for (const file of files) {
    notify("upload", "", `Adding ${file.name}…`);
    try {
      // The server hangs up on a far larger one, which would read as a network failure.
      if (file.size > limit) throw new Error(`It is larger than the limit of ${limit / 1e6} MB.`);
      const before = area.value;
      const { link } = await ask(`${address}?name=${encodeURIComponent(file.name)}`, file);
      const { value, selectionStart, selectionEnd } = area;
      insertBlock(`![«Describe the image»](${link})`);
      if (value !== before) select(selectionStart, selectionEnd); // they have gone on writing
    } catch (error) {
      notify("image", "bad", `${file.name} was not added. ${error.message}`, [
        "Dismiss",
        () => dismiss("image"),
      ]);
    }
  }
  dismiss("upload");
}

function receive(event, transfer) {
  if (!transfer.files.length) return;
  event.preventDefault();
  upload([...transfer.files]);
}

document.getElementById("sg-add-image").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  upload([...chooser.files]);
  chooser.value = "";
});
area.addEventListener("paste", (event) => {
  // Office programs copy a picture of the text along with the text.
  const { types } = event.clipboardData;
  const isText = types.includes("text/plain") && types.includes("text/html");
  if (!isText) receive(event, event.clipboardData);
});
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
