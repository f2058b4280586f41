// What the instructor's pages run besides site.js.

import { runScripts } from "./site/scripts.js";

runScripts({
  login: () => import("./editor/login.js"),
  "lecture-list": () => [import("./editor/order.js"), import("./editor/reminders.js")],
  times: () => import("./editor/times.js"),
  editor: () => import("./editor/editor.js"),
  inserting: () => [import("./editor/snippets.js"), import("./editor/images.js")],
});
