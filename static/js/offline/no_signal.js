// The offline page says why it is shown: as the home page, or in place of one that is not saved.

const { offline: kind } = document.documentElement.dataset;
const words = document.querySelector(`template[data-when="${kind}"]`);

if (words) {
  const head = document.getElementById("sg-head");
  head.replaceChildren(words.content);
  const [heading, course] = [head.querySelector("h1"), document.querySelector(".brand")];
  const titles = new Set([heading.textContent, course.textContent]);
  document.title = [...titles].join(" · ");
  head.querySelector("button")?.addEventListener("click", () => location.reload());
}

// A reload would keep the place of the page that this one stands in for, far below the reason.
if (words && kind !== "home") {
  history.scrollRestoration = "manual";
  scrollTo({ top: 0, behavior: "instant" });
  addEventListener("pagehide", () => {
    history.scrollRestoration = "auto";
  });
}

if (kind === "search") {
  const query = new URLSearchParams(location.search).get("q");
  const sought = document.querySelector("[data-query]");
  if (query) sought.textContent = `Your search for “${query}”`;
  document.querySelector(".search-box input").value = query;
}
