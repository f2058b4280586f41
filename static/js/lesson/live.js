// Keeps a visible lecture in step with its file.

import { swapCards } from "./swap.js";

const lecture = document.querySelector(".lecture");
let socket;
let pause = 500;
let updating = Promise.resolve();

function listen() {
  if (document.hidden || socket?.readyState <= WebSocket.OPEN) return;
  const origin = location.origin.replace("http", "ws");
  socket = new WebSocket(`${origin}/live/${encodeURIComponent(lecture.dataset.slug)}`);
  socket.onmessage = ({ data }) => {
    pause = 500;
    // One update at a time; after a failed one, reconnecting brings the news again.
    updating = updating.then(() => update(data)).catch(() => socket.close());
  };
  socket.onclose = () => {
    setTimeout(listen, pause * (1 + Math.random()));
    pause = Math.min(pause * 1.5, 15000);
  };
}

async function update(revision) {
  if (revision === lecture.dataset.revision) return;
  const response = await fetch(location.pathname);
  if (response.status === 404) return; // perhaps only for a moment, as during a checkout
  if (response.redirected) return location.replace(response.url + location.search + location.hash);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");

  keepingPlace(() => {
    for (const part of fresh.querySelectorAll("[data-live]")) {
      const shown = document.querySelector(`[data-live=${part.dataset.live}]`);
      if (shown.textContent !== part.textContent) shown.replaceWith(part);
    }
    swapCards(lecture.querySelector(".cards"), fresh.querySelector(".cards"));
  });
  document.title = fresh.title;
  lecture.dataset.revision = fresh.querySelector(".lecture").dataset.revision;
}

/** Holds the card being read still, however much is added or removed above it. */
function keepingPlace(change) {
  const before = scrollY;
  const tops = [...lecture.querySelectorAll(".card")]
    .map((card) => [card.id, card.getBoundingClientRect()])
    .filter(([, box]) => box.bottom > 0);
  change();
  const [id, box] = tops.find(([id]) => document.getElementById(id)) ?? [];
  if (id && before > 0)
    scrollBy(0, document.getElementById(id).getBoundingClientRect().top - box.top);
  else scrollTo(scrollX, before);
}

document.addEventListener("visibilitychange", () => (document.hidden ? socket?.close() : listen()));
listen();
