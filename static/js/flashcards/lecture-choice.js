// Keeps the figures beside each way of studying to those of the chosen lecture.

export function bindLectureChoice(select) {
  const showFigures = () => {
    for (const figure of select.form.querySelectorAll("[data-from]")) {
      figure.textContent = select.selectedOptions[0].dataset[figure.dataset.from];
    }
  };
  select.addEventListener("change", showFigures);
  showFigures();
}
