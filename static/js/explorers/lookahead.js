// Which values of a slider are worth fetching before they are asked for.

const FRAME_MS = 1000 / 60;
const MOST_FRAMES_AHEAD = 12;
const FRAMES_IN_HAND = 10;
const MOST_PASSED = 24;

/** The values that the next arrow keys would reach, mostly in the direction of the last one. */
export function nextByKey(slider, value, direction, latency) {
  const onwards = direction ? Math.min(2 + Math.floor(latency / 30), 6) : 2;
  const ahead = slider.beyond(value, direction || 1, onwards);
  const behind = slider.beyond(value, -direction || -1, direction ? 1 : 2);
  return [ahead[0], behind[0], ...ahead.slice(1), behind[1]].filter((each) => each !== undefined);
}

/** About one value for each coming frame of a drag that moves `stride` positions a frame. */
export function nextByDrag(slider, stride, latency) {
  const frames = Math.min(Math.ceil(latency / FRAME_MS), MOST_FRAMES_AHEAD) + FRAMES_IN_HAND;
  // Multiples of a power of two, so that guesses made at one speed serve at another.
  const step = Math.sign(stride) * 2 ** Math.floor(Math.log2(Math.abs(stride)));
  const first = Math.floor(slider.position / step) + 1;
  return Array.from({ length: Math.ceil((frames * stride) / step) }, (_, n) => (first + n) * step)
    .filter((position) => position >= 0 && position <= slider.last)
    .map((position) => slider.valueAt(position));
}

/** The values that the thumb skipped in its last move, one of which may have been fetched. */
export function passedOver(slider, stride) {
  const count = Math.max(0, Math.min(Math.abs(stride) - 1, MOST_PASSED));
  return Array.from({ length: count }, (_, index) =>
    slider.valueAt(slider.position - Math.sign(stride) * (count - index)),
  );
}
