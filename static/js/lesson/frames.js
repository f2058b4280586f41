// A frame from another site loads only when it is asked for, so that site hears nothing till then.

document.addEventListener("click", (event) => {
  const link = event.target.closest(".remote-frame > a[data-frame]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const frame = document.createElement("iframe");
  frame.title = link.querySelector("strong").textContent;
  frame.sandbox = "allow-scripts allow-same-origin allow-forms allow-popups allow-presentation";
  frame.allow = "fullscreen; picture-in-picture; encrypted-media";
  frame.referrerPolicy = "strict-origin"; // video hosts refuse a frame that names no site
  frame.src = link.dataset.frame;
  link.replaceWith(frame);
  frame.focus();
});
