// Builds what browsers are sent, static/built/, from static/ and the npm packages.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, gzip } from "node:zlib";
import browserslist from "browserslist";
import browserslistToEsbuild from "browserslist-to-esbuild";
import { buildSync } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";

const BUILT = "static/built";
const SCRIPTS = {
  "site.js": "static/js/site.js",
  "instructor.js": "static/js/instructor.js",
  "worker.js": "static/js/offline/worker.js",
  "popover.js": "node_modules/@oddbird/popover-polyfill/dist/popover.js",
};
// Names under static/css. Later sheets override earlier ones, and those not named come last.
const FIRST_SHEETS = ["site", "lesson", "explorers", "problem"];
const INSTRUCTORS_SHEETS = ["instructor", "editor", "class.css"];
const LIBRARIES = [
  "htmx.org",
  "katex",
  "plotly.js-basic-dist-min",
  "@fontsource/source-serif-4",
  "@oddbird/popover-polyfill",
];
// Browsers accept Brotli only over https and on localhost; a lecture hall gets gzip.
const COMPRESSORS = {
  br: promisify(brotliCompress),
  gz: (content) => promisify(gzip)(content, { level: 9 }),
};

/** The files under a folder, in order, leaving out hidden ones such as editors keep. */
function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? filesIn(path) : path;
    })
    .sort();
}

function scripts() {
  const { outputFiles } = buildSync({
    entryPoints: Object.entries(SCRIPTS).map(([name, source]) => ({
      in: source,
      out: basename(name, ".js"),
    })),
    bundle: true,
    minify: true,
    target: browserslistToEsbuild(),
    format: "esm", // the worker imports and exports nothing, so it is also a classic script
    outdir: BUILT,
    write: false,
  });
  return outputFiles.map(({ path, contents }) => [basename(path), contents]);
}

function stylesheets() {
  const all = filesIn("static/css").filter((file) => file.endsWith(".css"));
  const named = (names) => names.flatMap((name) => all.filter((f) => f.split("/")[2] === name));
  const [first, instructors] = [named(FIRST_SHEETS), named(INSTRUCTORS_SHEETS)];
  const rest = all.filter((file) => !first.includes(file) && !instructors.includes(file));
  const katex = readFileSync("node_modules/katex/dist/katex.min.css", "utf8").replaceAll(
    /,url\([^)]+\.(woff|ttf)\) format\([^)]+\)/g,
    "",
  );
  const read = (file) => readFileSync(file, "utf8");
  return [
    lowered("site.css", [katex, ...[...first, ...rest].map(read)]),
    lowered("instructor.css", instructors.map(read)),
  ];
}

function lowered(filename, sheets) {
  const { code } = transform({
    filename,
    code: Buffer.from(sheets.join("\n")),
    minify: true,
    targets: browserslistToTargets(browserslist()),
  });
  return [filename, code];
}

function copies() {
  const images = filesIn("static").filter((file) =>
    /^static\/(?!built\/).*\.(svg|png)$/.test(file),
  );
  const fonts = [
    ...filesIn("node_modules/katex/dist/fonts"),
    ...filesIn("node_modules/@fontsource/source-serif-4/files").filter((file) =>
      /-(latin|latin-ext|greek)-(400-\w+|600-normal)\./.test(file),
    ),
  ].filter((file) => file.endsWith(".woff2"));
  return [
    ...images.map((file) => [file.replace("static/", ""), file]),
    ...fonts.map((file) => [`fonts/${basename(file)}`, file]),
  ].map(([name, file]) => [name, readFileSync(file)]);
}

/** Plotly, with V8's hint to compile all of it as it downloads, and not during the first drawing. */
function plotly() {
  const script = readFileSync("node_modules/plotly.js-basic-dist-min/plotly-basic.min.js");
  return Buffer.concat([Buffer.from("//# allFunctionsCalledOnLoad\n"), script]);
}

function licences() {
  const licence = (name) => {
    const file = readdirSync(`node_modules/${name}`).find((each) => each.startsWith("LICENSE"));
    return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`)}`;
  };
  return Buffer.from(LIBRARIES.map(licence).join("\n\n"));
}

/** Writes a file, and its compressed copies if it is text. Returns all their paths. */
async function write(path, content) {
  const suffixes = /\.(js|css)$/.test(path) && path.startsWith(BUILT) ? ["br", "gz"] : [];
  const paths = [path, ...suffixes.map((suffix) => `${path}.${suffix}`)];
  // Compressing is the slow part, so what has not changed is left alone.
  if (paths.every(existsSync) && readFileSync(path).equals(content)) return paths;
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  await Promise.all(
    suffixes.map(async (suffix) => {
      writeFileSync(`${path}.${suffix}`, await COMPRESSORS[suffix](content));
    }),
  );
  writeFileSync(path, content);
  return paths;
}

const built = [
  ...scripts(),
  ...stylesheets(),
  ...copies(),
  ["vendor/plotly/plotly-basic.min.js", plotly()],
  ["licences.txt", licences()],
];
const written = await Promise.all(built.map(([name, body]) => write(`${BUILT}/${name}`, body)));
for (const file of filesIn(BUILT)) if (!written.flat().includes(file)) rmSync(file);
// The server typesets with this; browsers need only KaTeX's stylesheet and fonts.
await write(
  "static/vendor/katex/katex.min.js",
  readFileSync("node_modules/katex/dist/katex.min.js"),
);
