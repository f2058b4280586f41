// Marks, in the side column, the card being read.

const reading = new IntersectionObserver(
  (entries) => {
    const card = entries.findLast((entry) => entry.isIntersecting)?.target;
    if (!card) return;
    for (const link of document.querySelectorAll(".outline-cards a")) {
      link.ariaCurrent = link.getAttribute("href") === `#${card.id}` ? "location" : null;
    }
  },
  { rootMargin: "-20% 0px -75%" },
);

function watch() {
  reading.disconnect();
  for (const card of document.querySelectorAll(".card")) reading.observe(card);
}

watch();
document.addEventListener("contentchange", watch);

const drawer = document.getElementById("sg-drawer");
const current = drawer.querySelector("[aria-current=page]");
drawer.scrollTop = current.offsetTop - drawer.clientHeight / 3;
