// Fetches and remembers one explorer's replies: what is wanted now first, then guesses.

// Browsers open six connections to a host, and queue the rest in order, oldest first. Staying
// under that lets the newest request overtake, and leaves room for the rest of the page.
const MOST_IN_FLIGHT = 5;
const MOST_FOR_GUESSES = 4;
const MOST_CHARACTERS = 2_000_000;
const PATIENCE_MS = 10_000;

export class Refusal extends Error {
  constructor(problems) {
    super(problems.map((problem) => problem.msg).join(" "));
    this.parameters = problems.map((problem) => problem.loc.at(-1));
  }
}

export class Replies {
  /** Milliseconds that a request takes, as a running average. */
  latency = 40;
  #texts = new Map();
  #characters = 0;
  #inFlight = new Set();
  #wanted;
  #guesses = [];

  constructor({ onArrival, onFailure }) {
    this.onArrival = onArrival;
    this.onFailure = onFailure;
  }

  has(url) {
    return this.#texts.has(url);
  }

  /** Parsed afresh each time: most guesses are never read, and Plotly alters what it is given. */
  get(url) {
    return JSON.parse(this.#texts.get(url));
  }

  keep(url, text) {
    this.#texts.set(url, text);
    this.#characters += text.length;
    for (const [oldest, old] of this.#texts) {
      if (this.#characters <= MOST_CHARACTERS || oldest === url) break;
      this.#texts.delete(oldest);
      this.#characters -= old.length;
    }
  }

  /** Replaces whatever was still waiting for a connection. */
  want(url, guesses) {
    this.#wanted = url;
    this.#guesses = guesses;
    this.#send();
  }

  #send() {
    if (this.#wanted && this.#inFlight.size < MOST_IN_FLIGHT) {
      this.#fetch(this.#wanted, "high");
      this.#wanted = undefined;
    }
    while (this.#guesses.length && this.#inFlight.size < MOST_FOR_GUESSES) {
      this.#fetch(this.#guesses.shift(), "low");
    }
  }

  async #fetch(url, priority) {
    if (this.has(url) || this.#inFlight.has(url)) return;
    this.#inFlight.add(url);
    const start = performance.now();
    const outcome = await download(url, priority).catch((error) => error);
    this.#inFlight.delete(url);
    if (outcome instanceof Error) {
      this.#guesses = [];
      this.onFailure(url, outcome);
    } else {
      this.latency += (performance.now() - start - this.latency) / 4;
      this.keep(url, outcome);
      this.onArrival(url);
    }
    this.#send();
  }
}

async function download(url, priority) {
  const unreachable = () => {
    throw new Error("The server could not be reached.");
  };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url, { priority, signal }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  // A wifi sign-in page answers 200 too.
  const isJson = response.headers.get("content-type")?.includes("json");
  if (response.ok && isJson) return text;
  if (response.status === 422 && isJson) throw new Refusal(JSON.parse(text).detail);
  throw new Error(`The server could not answer (status ${response.status}).`);
}
