// Shows a term's definition beside it on hover, focus or tap.

const MARGIN = 8;
let shown;
let hiding;

function hide() {
  if (shown?.isConnected) shown.hidePopover();
  shown = undefined;
}

function show(term) {
  clearTimeout(hiding);
  hide();
  shown = document.getElementById(term.getAttribute("aria-describedby"));
  if (!shown) return;
  shown.style.translate = "none";
  shown.showPopover();
  const word = term.getBoundingClientRect();
  const box = shown.getBoundingClientRect();
  const left = Math.min(word.left, document.documentElement.clientWidth - box.width - MARGIN);
  const above = word.bottom + box.height + MARGIN > innerHeight && word.top > box.height;
  const top = above ? word.top - box.height - MARGIN / 2 : word.bottom + MARGIN / 2;
  shown.style.translate = `${Math.max(MARGIN, left) - box.left}px ${top - box.top}px`;
}

const termAt = ({ target }) => target.closest?.("a.term");

document.addEventListener("pointerover", (event) => {
  if (event.pointerType !== "mouse") return;
  clearTimeout(hiding);
  if (termAt(event)) show(termAt(event));
  // The pause lets the pointer cross onto the definition.
  else if (shown && !shown.contains(event.target) && !document.activeElement.matches("a.term")) {
    hiding = setTimeout(hide, 200);
  }
});
document.addEventListener("focusin", (event) => {
  if (termAt(event)) show(termAt(event));
  else if (!shown?.contains(event.target)) hide();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
document.addEventListener("click", (event) => {
  // Enter, and a click with a modifier, still follow the link to the glossary.
  if (termAt(event) && event.detail && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    show(termAt(event));
  }
});
// Not a click, which iOS does not send for a tap on plain text.
document.documentElement.addEventListener("pointerup", (event) => {
  if (!termAt(event) && !shown?.contains(event.target)) hide();
});
