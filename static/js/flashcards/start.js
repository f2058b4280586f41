// Updates the figures beside each way of studying when another lecture is chosen.

import "./overview.js";

const lecture = document.querySelector("#lecture");

lecture?.addEventListener("change", () => {
  for (const figure of document.querySelectorAll("[data-from]")) {
    figure.textContent = lecture.selectedOptions[0].dataset[figure.dataset.from];
  }
});
