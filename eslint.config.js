// Refuses what a browser in .browserslistrc lacks and the build does not lower: JavaScript APIs,
// going by MDN's data, and whatever is left in the built CSS. Biome does all other linting.

import { createRequire } from "node:module";
import css from "@eslint/css";
import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// Missing from some of those browsers, and used only where they exist or are polyfilled.
const ALLOWED = new Set([
  ...["showPopover", "hidePopover", "togglePopover"],
  ...["prerendering", "prerenderingchange_event", "beforeunload_event"],
]);
// All of them have the CSS of Baseline 2022. What is named here they have too, or can do without.
const CSS = {
  available: 2022,
  allowAtRules: ["container", "page"],
  allowFunctions: ["color-mix"],
  allowMediaConditions: ["scripting"],
  allowProperties: [
    ...["container-type", "mask-image", "outline", "overscroll-behavior", "user-select"],
    ...[
      "accent-color",
      "forced-color-adjust",
      "paint-order",
      "resize",
      "scrollbar-width",
      "text-size-adjust",
      "text-wrap",
    ],
  ],
  allowPropertyValues: { "break-after": ["avoid"] },
  allowSelectors: ["has"],
  allowUnits: ["lh"],
};
const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };

const oldest = new Map();
for (const [name, version] of browserslist().map((browser) => browser.split(" "))) {
  const browser = MDN_NAMES[name] ?? name;
  oldest.set(browser, Math.min(Number.parseFloat(version), oldest.get(browser) ?? Infinity));
}

function isSupported({ __compat: { support } }) {
  const has = (version, { version_added: added, version_removed: removed, ...rest }) =>
    added &&
    Number.parseFloat(added.replace("≤", "")) <= version &&
    !(removed && Number.parseFloat(removed) <= version) &&
    !(rest.flags || rest.prefix || rest.alternative_name);
  const statements = (browser) => [support[browser] ?? []].flat();
  return [...oldest].every(([browser, version]) =>
    statements(browser).some((s) => has(version, s)),
  );
}

const childrenOf = (parent) => Object.entries(parent).filter(([, child]) => child.__compat);
const globals = [...childrenOf(api), ...childrenOf(javascript.builtins)];
const members = globals
  .filter(([, feature]) => isSupported(feature))
  .flatMap(([owner, parent]) =>
    childrenOf(parent).map(([key, feature]) => {
      return { owner, key, name: key.replace(/_static$/, ""), isNew: !isSupported(feature) };
    }),
  );
const newer = members.filter(({ isNew, name }) => isNew && !ALLOWED.has(name));

// The sources have no types, so a member is known by its name, unless an older API shares that.
const olderNames = new Set(members.filter(({ isNew }) => !isNew).map(({ name }) => name));
const namesWhere = (test) => [...new Set(newer.filter(test).map(({ name }) => name))];
const iteratorHelpers = namesWhere(({ owner }) => owner === "Iterator");
const unmistakable = namesWhere(({ owner, name }) => owner !== "Iterator" && !olderNames.has(name));
const events = unmistakable.flatMap((name) => /^(\w+)_event$/.exec(name)?.[1] ?? []);
const newGlobals = [
  ...globals.filter(([name, it]) => !isSupported(it) && !ALLOWED.has(name)).map(([name]) => name),
  ...namesWhere(({ owner }) => owner === "Window"),
];
const INSTANCES = { Window: "window", Document: "document", Navigator: "navigator" };

const message = "A browser in .browserslistrc lacks this.";
const anyOf = (names) => `/^(${names.join("|")})$/`;
const calls = (name) => `:matches([callee.name=${name}], [callee.property.name=${name}])`;
const selectors = [
  // A plain word, such as `side`, is more likely to be ours, unless it is called.
  `CallExpression[callee.property.name=${anyOf(unmistakable)}]:not([callee.property.name=/[A-Z]/])`,
  `CallExpression${calls("addEventListener")} > Literal[value=${anyOf(events)}]`,
  `MemberExpression[property.name=${anyOf(iteratorHelpers)}] > CallExpression.object` +
    `${calls(anyOf(["keys", "values", "entries", "matchAll"]))}[callee.object.name!=Object]`,
  "Literal[regex.flags=/v/]",
];
const properties = [
  ...unmistakable.filter((name) => /[A-Z]/.test(name)).map((property) => ({ property })),
  ...newer.map(({ owner, name }) => ({ object: INSTANCES[owner] ?? owner, property: name })),
];
const refusing = (entries) => [
  "error",
  ...[...new Set(entries.map((entry) => JSON.stringify({ ...entry, message })))].map((text) =>
    JSON.parse(text),
  ),
];

export default [
  {
    files: ["static/js/**/*.js"],
    rules: {
      "no-restricted-globals": refusing(newGlobals.map((name) => ({ name }))),
      "no-restricted-properties": refusing(properties),
      "no-restricted-syntax": refusing(selectors.map((selector) => ({ selector }))),
    },
  },
  {
    files: ["static/built/*.css"],
    plugins: { css },
    language: "css/css",
    rules: { "css/use-baseline": ["error", CSS] },
  },
];
