// A plain form that cannot reach the server stays as it is, and says so.

import { showNotice, UNREACHABLE } from "../site/notices.js";
import { onNews } from "./registration.js";

const region = Object.assign(document.createElement("div"), { className: "unsent-form" });
region.setAttribute("role", "alert");
let sent;

addEventListener("submit", (event) => {
  region.remove();
  sent = event.defaultPrevented ? undefined : event.target;
});

onNews(({ isUnsent }) => {
  if (!isUnsent || !sent) return;
  sent.after(region);
  showNotice(region, UNREACHABLE, "warn");
  region.scrollIntoView({ block: "nearest" });
  sent = undefined;
});
