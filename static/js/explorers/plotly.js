// Plotly itself, fetched when first needed, and the theme's colours in a form that it can read.

let loading;
const colours = new Map();

export function loadPlotly(source) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: source });
    script.onload = () => resolve();
    script.onerror = () => {
      loading = undefined;
      script.remove();
      reject(new Error("The chart needs a connection to load."));
    };
    document.head.append(script);
  });
  return loading;
}

/** A copy of a figure with each `var(--name)`, or `var(--name/opacity)`, in the theme's colour. */
export function inTheme(figure) {
  const resolve = (_, name, opacity) => {
    const colour = colourOf(`var(${name})`);
    return opacity ? colour.replace("rgb", "rgba").replace(")", `, ${opacity})`) : colour;
  };
  return JSON.parse(JSON.stringify(figure).replace(/var\((--\w+)(?:\/([\d.]+))?\)/g, resolve));
}

export function forgetColours() {
  colours.clear();
}

function colourOf(variable) {
  if (!colours.has(variable)) {
    // Only an element's computed style resolves light-dark().
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = variable;
    colours.set(variable, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(variable);
}
