// What every page does: the theme switch, the drawer, and the key for search.

const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const announceTheme = () => document.dispatchEvent(new Event("themechange"));

prefersDark.addEventListener("change", announceTheme);
document.getElementById("sg-theme").addEventListener("click", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
  root.dataset.theme = dark ? "light" : "dark";
  const home = document.querySelector(".brand").pathname;
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain http
  document.cookie = `theme=${root.dataset.theme}; Path=${home}; Max-Age=31536000; SameSite=Lax`;
  announceTheme();
});

const drawer = document.getElementById("sg-drawer");
drawer.addEventListener("click", ({ target }) => {
  if (target.closest("a")) drawer.togglePopover(false);
});

const query = document.querySelector(".search-box input");
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=range], [type=radio])");
  if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (query.offsetParent) query.select();
  else location.assign(query.form.action);
  query.focus();
});
