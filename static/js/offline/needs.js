// Which files a page needs, read from its HTML.

// A stylesheet names every font, and a browser fetches only those that a page uses. These go by
// KaTeX's class names, and by the letters in the text.
const FONTS = {
  "KaTeX_Main-Regular": /class="katex/,
  "KaTeX_Math-Italic": /mathnormal/,
  "KaTeX_Main-Bold": /(math|text)bf[ "]|mord boldsymbol/,
  "KaTeX_Main-Italic": /(math|text)it[ "]/,
  "KaTeX_Main-BoldItalic": /textbf textit|textit textbf/,
  "KaTeX_Math-BoldItalic": /boldsymbol"/,
  "KaTeX_AMS-Regular": /amsrm|(math|text)bb[ "]/,
  "KaTeX_Caligraphic-Regular": /mathcal[ "]/,
  "KaTeX_Fraktur-Regular": /(math|text)frak[ "]/,
  "KaTeX_Fraktur-Bold": /boldfrak[ "]/,
  "KaTeX_Script-Regular": /(math|text)scr[ "]/,
  "KaTeX_SansSerif-Regular": /(math|text)sf[ "]/,
  "KaTeX_SansSerif-Bold": /boldsf[ "]|textsf textbf/,
  "KaTeX_SansSerif-Italic": /(itsf|sfit)[ "]|textsf textit/,
  "KaTeX_Typewriter-Regular": /(math|text)tt[ "]/,
  "KaTeX_Size1-Regular": /delimsizing size1|delim-size1|small-op/,
  "KaTeX_Size2-Regular": /delimsizing size2|large-op/,
  "KaTeX_Size3-Regular": /delimsizing size3/,
  "KaTeX_Size4-Regular": /delimsizing size4|delim-size4/,
  "source-serif-4-latin-600-normal": /<h\d/,
};
const ALPHABETS = { greek: "\u0370-\u03ff", "latin-ext": "\u0100-\u02ba\u1e00-\u1eff" };
// What comes just before text in each face.
const FACES = {
  "400-normal": "<(p|li|dd|td|/span|/a|/em|/strong)>",
  "400-italic": "<em>",
  "600-normal": "<(h\\d[^>]*|strong|dt)>(<a [^>]*>)?",
};
for (const [alphabet, letters] of Object.entries(ALPHABETS)) {
  for (const [face, tag] of Object.entries(FACES)) {
    FONTS[`source-serif-4-${alphabet}-${face}`] = new RegExp(`${tag}[^<]*[${letters}]`);
  }
}

/** The addresses of the static files and the course's files that this HTML uses. */
export function needsOf(html, { statics, files }) {
  const fonts = Object.keys(FONTS)
    .filter((name) => FONTS[name].test(html))
    .map((name) => `${statics}fonts/${name}.woff2`);
  const named = addressesIn(html, statics).filter((address) => /\.(?!png)\w+$/.test(address));
  const images = html.match(/<img [^>]*|<video [^>]*/g) ?? [];
  return [...new Set([...named, ...fonts, ...addressesIn(images.join(), files)])];
}

function addressesIn(html, prefix) {
  const endings = html.split(prefix).slice(1);
  return endings.map((ending) => prefix + ending.match(/^[\w.~%/-]*/)[0]);
}
