// Shows how an answer will be read while it is being typed. The server does the reading.

const PAUSE = 250;
let waiting;

async function showReading(input) {
  const answer = input.value;
  const { reading } = await fetch(`/read-answer?${new URLSearchParams({ answer })}`)
    .then((response) => response.json())
    .catch(() => ({}));
  if (!input.isConnected || input.value !== answer) return;
  const line = input.form.querySelector(".problem-reading");
  line.textContent = reading ? `Read as ${reading}` : line.dataset.unread;
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".problem-number")) return;
  // The last verdict was on other text.
  target.classList.remove("bad");
  target.removeAttribute("aria-invalid");
  clearTimeout(waiting);
  waiting = setTimeout(showReading, PAUSE, target);
});
