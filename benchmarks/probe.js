// Runs first in each measured page, and notes when a changed Plotly chart is painted.
//
// After a change to the DOM, the drawn paths are read just before paint, where ResizeObserver fires.
// A message posted from there arrives after the paint. Polling by requestAnimationFrame would keep
// the frame clock running, which adds about 8 ms to a key press.
(() => {
  const PATIENCE_MS = 60_000;
  const roots = [];
  const probe = { paints: [], pressed: 0, shape: "" };
  window.probe = probe;
  addEventListener("keydown", (event) => (probe.pressed = event.timeStamp), true);

  const beforePaint = new ResizeObserver(() => {
    const shape = roots
      .flatMap((root) => [...root.querySelectorAll("path.js-line, .bars path")])
      .map((path) => path.getAttribute("d"))
      .join("");
    if (!shape || shape === probe.shape) return;
    probe.shape = shape;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => probe.paints.push(performance.now());
    port2.postMessage(0);
  });
  const changes = new MutationObserver(() => {
    beforePaint.disconnect();
    beforePaint.observe(document.documentElement);
  });

  function watch(root) {
    roots.push(root);
    changes.observe(root, { subtree: true, childList: true, attributes: true });
    return root;
  }

  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return watch(attachShadow.call(this, options));
  };
  watch(document);

  async function until(holds) {
    const end = performance.now() + PATIENCE_MS;
    while (!holds()) {
      if (performance.now() > end) throw new Error("The chart was not painted.");
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  /** The time of the paint that follows the first `seen`. */
  probe.next = async (seen) => {
    await until(() => probe.paints.length > seen);
    return probe.paints[seen];
  };

  /** What is drawn once nothing has been painted for `ms`. */
  probe.settle = async (ms) => {
    const start = performance.now();
    await until(() => performance.now() - Math.max(start, probe.paints.at(-1)) > ms);
    return probe.shape;
  };
})();
