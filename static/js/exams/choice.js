// The buttons around choosing a paper.

import "../flashcards/zone.js";

for (const lectures of document.querySelectorAll(".paper-lectures")) {
  const boxes = [...lectures.querySelectorAll("input")];
  const validate = () =>
    boxes[0].setCustomValidity(
      boxes.some((box) => box.checked) ? "" : "Tick at least one lecture.",
    );
  lectures.addEventListener("change", validate);
  lectures.querySelector("[data-tick-all]").addEventListener("click", () => {
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = checked;
    validate();
  });
  validate();
}
