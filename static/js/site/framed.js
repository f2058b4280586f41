// Inside another site's frame, links open in a new tab, where the student's own progress is.

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () =>
  document.dispatchEvent(new Event("themechange")),
);

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]");
  if (!link) return;
  if (link.matches(".own-tab a")) link.href = location.href; // with the sliders as they are now
  const isOnThisPage = link.hash && link.host + link.pathname === location.host + location.pathname;
  if (!isOnThisPage) link.target = "_blank";
});
