// Results under the search box as the student types; arrow keys walk through them.

export function searchAsYouType(form) {
  const input = form.elements.q;
  const results = form.querySelector(".search-results");
  const ownPage = Boolean(form.closest("main"));
  let asking;

  async function ask() {
    asking?.abort();
    asking = new AbortController();
    const address = `/search?${new URLSearchParams({ q: input.value })}`;
    if (ownPage) history.replaceState(null, "", address);
    try {
      const headers = { "HX-Request-Type": "partial" };
      const response = await fetch(address, { headers, signal: asking.signal });
      results.innerHTML = (await response.text()).trim();
    } catch (error) {
      if (error.name !== "AbortError") results.innerHTML = "<p>Search needs a connection.</p>";
    }
  }

  input.addEventListener("input", ask);
  if (input.value && !results.firstElementChild) ask();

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
  results.addEventListener("click", () => ownPage || results.replaceChildren());
}
