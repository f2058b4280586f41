// Runs in QuickJS after KaTeX. Returns HTML, or a message for the author.
globalThis.typeset = (tex, displayMode, macrosJson) => {
  try {
    return globalThis.katex.renderToString(tex, {
      displayMode,
      macros: JSON.parse(macrosJson),
      trust: false,
      strict: "ignore",
      maxExpand: 5000,
      maxSize: 50,
    });
  } catch (error) {
    return `!${error.rawMessage ?? "it is too large or too deeply nested"}`;
  }
};
