// Popovers on older iPhones: iOS has none before 17, and ignores a tap outside one before 18.3.

if (!("popover" in HTMLElement.prototype)) {
  // The build puts the polyfill beside the bundle that this runs in.
  const src = new URL("popover.js", import.meta.url);
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
}

document.documentElement.addEventListener("pointerdown", ({ target }) => {
  for (const popover of document.querySelectorAll("[popover='']")) {
    const isOwn = target.closest(`#${popover.id}, [popovertarget=${popover.id}]`);
    if (!isOwn) popover.togglePopover?.(false);
  }
});
