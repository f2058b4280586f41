// Which values of a slider are worth fetching before they are asked for.

const FRAME_MS = 1000 / 60;
const MOST_FRAMES_AHEAD = 12;
const MOST_PASSED = 24;

/** At rest, the next press of an arrow key: further in the direction of the last one. */
export function nextByKey(slider, value, direction, latency) {
  const onwards = direction ? Math.min(2 + Math.floor(latency / 30), 6) : 2;
  const ahead = slider.beyond(value, direction || 1, onwards);
  const behind = slider.beyond(value, -direction || -1, direction ? 1 : 2);
  return [ahead[0], behind[0], ...ahead.slice(1), behind[1]].filter((each) => each !== undefined);
}

/** In a drag of `stride` positions a frame, where the thumb will be when a reply can arrive. */
export function nextByDrag(slider, stride, latency) {
  const frames = Math.min(Math.ceil(latency / FRAME_MS), MOST_FRAMES_AHEAD);
  // A server that answers within a frame needs no guesses.
  if (frames <= 1) return [];
  return [slider.valueAt(Math.max(0, Math.min(slider.position + stride * frames, slider.last)))];
}

/** The values that the thumb skipped in its last move. A guess near the mark is among them. */
export function passedOver(slider, stride) {
  const count = Math.max(0, Math.min(Math.abs(stride) - 1, MOST_PASSED));
  return Array.from({ length: count }, (_, index) =>
    slider.valueAt(slider.position - Math.sign(stride) * (count - index)),
  );
}
