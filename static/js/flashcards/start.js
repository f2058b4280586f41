// The figures beside each way of studying follow the chosen lecture.

import "./overview.js";

const lecture = document.querySelector("#lecture");

lecture?.addEventListener("change", () => {
  for (const figure of document.querySelectorAll("[data-from]")) {
    figure.textContent = lecture.selectedOptions[0].dataset[figure.dataset.from];
  }
});
