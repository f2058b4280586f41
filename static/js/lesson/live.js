// Keeps a visible lecture in step with its file, and takes it away while it is withdrawn.

import { swapCards } from "./swap.js";

const TIMEOUT_MS = 30_000;

const lecture = document.querySelector(".lecture");
const withdrawn = document.getElementById("sg-withdrawn");
const notice = document.importNode(withdrawn.content.firstElementChild, true);
let socket;
let pause = 500;
let placeWhenWithdrawn = 0;
let wasCutOff = false;
let updating = Promise.resolve();

function listen() {
  if (document.hidden || socket?.readyState <= WebSocket.OPEN) return;
  socket = new WebSocket(new URL(lecture.dataset.socket, location).href.replace("http", "ws"));
  socket.onmessage = ({ data }) => {
    pause = 500;
    if (wasCutOff || data !== lecture.dataset.revision) {
      document.dispatchEvent(new Event("checkcopies")); // those on the device may be behind too
    }
    wasCutOff = false;
    // One update at a time; after a failed one, reconnecting brings the news again.
    updating = updating.then(() => update(data)).catch(() => socket.close());
  };
  socket.onclose = () => {
    wasCutOff ||= !document.hidden;
    setTimeout(listen, pause * (1 + Math.random()));
    pause = Math.min(pause * 1.5, 15000);
  };
}

async function update(revision) {
  if (revision === lecture.dataset.revision) return;
  const headers = window.top === window ? {} : { Framed: "true" };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(location.pathname, { cache: "no-cache", headers, signal });
  if (response.redirected) return location.replace(response.url + location.search + location.hash);
  if (revision === "withdrawn") return withdraw();
  if (!response.ok) throw new Error("The lecture has changed again, or this worker is behind.");
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");

  if (notice.isConnected) reinstate();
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

/** The lecture leaves the page but is kept, so that it can return with what was typed in it. */
function withdraw() {
  placeWhenWithdrawn = scrollY;
  lecture.dataset.revision = "withdrawn";
  lecture.replaceWith(notice);
  document.querySelector(".outline [aria-current=page]")?.closest("li").remove();
  document.title = withdrawn.dataset.title;
}

function reinstate() {
  notice.replaceWith(lecture);
  scrollTo({ top: placeWhenWithdrawn, behavior: "instant" });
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
// A page that Back restores from memory runs no script afresh.
addEventListener("pagehide", () => socket?.close());
addEventListener("pageshow", listen);
addEventListener("online", listen);
document.addEventListener("reconnect", listen);
listen();
