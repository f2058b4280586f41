// The one script of every page. Each `import()` is in the bundle too, and only runs later.

import "htmx.org";
import "./site/fragments.js";
import "./site/popovers.js";
import "./offline/unsent.js";
import "./lesson/prose.js";
import "./lesson/folds.js";
import { runScripts } from "./site/scripts.js";

runScripts({
  device: () => import("./offline/device.js"),
  bar: () => [
    import("./site/page.js"),
    import("./site/search.js"),
    import("./flashcards/readiness.js"),
  ],
  framed: () => import("./site/framed.js"),

  lecture: () => import("./lesson/live.js"),
  outline: () => [import("./lesson/outline.js"), import("./lesson/progress.js")],
  continue: () => import("./lesson/continue.js"),
  glossary: () => import("./glossary.js"),

  explorers: () => import("./explorers/main.js"),
  problems: () => [import("./explorers/main.js"), import("./practice/problem.js")],

  "round-choice": () => import("./flashcards/start.js"),
  round: () => import("./flashcards/round.js"),
  "offline-rounds": () => import("./flashcards/offline.js"),
  totals: () => import("./flashcards/overview.js"),

  "paper-choice": () => import("./exams/choice.js"),
  paper: () => import("./exams/paper.js"),

  "save-course": () => import("./offline/panel.js"),
  "no-signal": () => import("./offline/no_signal.js"),
  "device-link": () => import("./data/link.js"),
});
