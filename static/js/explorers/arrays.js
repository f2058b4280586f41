// A reply names each long array by a key, and leaves out those that the request says are known.

/** Puts each long array of `reply` in its place, and returns them all by key. */
export function fillArrays(reply, known) {
  const arrays = new Map();
  for (const trace of reply.view.frames.flatMap(({ traces }) => Object.values(traces))) {
    for (const [name, array] of Object.entries(trace)) {
      if (!array?.key) continue;
      trace[name] = array.values ?? known.get(array.key);
      arrays.set(array.key, trace[name]);
    }
  }
  return arrays;
}

/** The address at which the server leaves out the `known` arrays. */
export function leavingOut(url, known) {
  return `${url}&_known=${[...known.keys()].join(".")}`;
}
