// The search box, once it is used: htmx fetches the results, and arrow keys walk through them.

const form = document.querySelector(".search-box");
const input = form.elements.q;
const results = form.querySelector(".search-results");
const ownPage = Boolean(form.closest("main"));

async function start() {
  await import("./fragments.js");
  htmx.process(form);
  if (input.value !== input.defaultValue) htmx.trigger(input, "input");
}

// Pages that swap nothing else do not load htmx, so it is fetched now.
if (window.htmx) start();
else {
  const src = import.meta.resolve("../../vendor/htmx/htmx.min.js");
  document.head.append(Object.assign(document.createElement("script"), { src, onload: start }));
}

form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const stops = [input, ...results.querySelectorAll("a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  } else if (event.key === "Escape" && !ownPage) {
    document.activeElement.blur();
  }
});

if (ownPage) {
  input.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  });
} else {
  results.addEventListener("click", () => results.replaceChildren());
}
