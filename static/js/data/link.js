// The page that shows a link for another device: copy it, and move on once it has been used.

const CHECK_EVERY_MS = 3000;
const field = document.getElementById("link");

field.addEventListener("focus", () => field.select());

document.getElementById("copy-link").addEventListener("click", () => {
  field.select();
  // navigator.clipboard does not exist over plain http, which is how a room is served.
  const copied = document.execCommand("copy");
  document.getElementById("copied").textContent = copied ? "Copied" : "Copy the selected text";
});

setInterval(async () => {
  if (document.hidden) return;
  const reply = await fetch(location.pathname).catch(() => null);
  if (reply?.redirected || reply?.status === 410) location.replace(reply.url);
}, CHECK_EVERY_MS);
