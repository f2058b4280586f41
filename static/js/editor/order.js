// Reordering the list of lectures, by its buttons or by dragging. The row moves at once.
import { notify } from "./notices.js";
import { ask } from "./requests.js";

const list = document.getElementById("lectures");
const status = document.getElementById("order-status");
const positionOf = (row) => [...list.children].indexOf(row);
let moves = Promise.resolve();
let dragged = null;

function move(row, position) {
  const other = list.children[position];
  if (!other || other === row) return;
  other[position < positionOf(row) ? "before" : "after"](row);
  const { path, title } = row.dataset;
  const { action } = row.querySelector("[data-step]").form;
  moves = moves.then(async () => {
    try {
      await ask(action, new URLSearchParams({ path, position }));
      status.textContent = `${title} is now number ${position + 1} of ${list.children.length}.`;
    } catch (error) {
      const message = `The new order was not saved. ${error.message}`;
      notify("order", "bad", message, ["Reload", () => location.reload()]);
    }
  });
}

list.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step]");
  if (!button) return;
  event.preventDefault();
  const row = button.closest("li");
  move(row, positionOf(row) + Number(button.dataset.step));
  button.focus();
});
list.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("li[draggable]");
  event.dataTransfer.setData("text/plain", dragged?.dataset.path ?? "");
});
list.addEventListener("dragover", (event) => {
  const row = event.target.closest("li");
  if (!dragged || !row) return;
  event.preventDefault();
  clearMark();
  if (row !== dragged) row.dataset.drop = positionOf(row) < positionOf(dragged) ? "above" : "below";
});
list.addEventListener("drop", (event) => {
  event.preventDefault();
  if (dragged) move(dragged, positionOf(event.target.closest("li")));
});
list.addEventListener("dragend", () => {
  dragged = null;
  clearMark();
});

function clearMark() {
  list.querySelector("[data-drop]")?.removeAttribute("data-drop");
}
