// Points out unsaved text in the list of lectures, even for a file since renamed or deleted.
import { notify } from "./notices.js";
import { unsavedPaths } from "./unsaved.js";

const list = document.getElementById("lectures");

for (const [index, path] of unsavedPaths(list.dataset.course).entries()) {
  const row = [...list.children].find((each) => each.dataset.path === path);
  const address = list.dataset.editor + path.split("/").map(encodeURIComponent).join("/");
  const open = ["Open", () => location.assign(address)];
  if (row) row.querySelector(".unsaved").hidden = false;
  else notify(`unsaved-${index}`, "warn", `You have unsaved changes to ${path}.`, open);
}
