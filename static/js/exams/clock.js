// The time by the server's clock, and the countdown that follows from it.

const WARNING = 300; // seconds left
let offset = 0;

/** In seconds since 1970, as the server counts. */
export const now = () => Date.now() / 1000 + offset;

export function setClock(seconds) {
  offset = seconds - Date.now() / 1000;
}

/** Shows the time left in `timer`, and calls `ring` once when none is. */
export function countDown(timer, deadline, ring) {
  const two = (count) => String(count).padStart(2, "0");
  const left = Math.max(0, Math.ceil(deadline - now()));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  timer.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)}`;
  timer.classList.toggle("ending", left <= WARNING);
  if (left) setTimeout(countDown, 500, timer, deadline, ring);
  else ring();
}
