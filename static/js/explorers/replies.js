// Fetches and remembers one explorer's replies: what is wanted now first, then guesses.

import { fillArrays, leavingOut } from "./arrays.js";

// Browsers open six connections to a host, and queue the rest in order, oldest first. Staying
// under that lets the newest request overtake, and leaves room for the rest of the page.
const MOST_IN_FLIGHT = 5;
const MOST_FOR_GUESSES = 4;
// Each request takes time from drawing, so a drag's guesses are fetched in batches.
const BATCH = { least: 6, most: 12 };
const MOST_CHARACTERS = 2_000_000;
const TIMEOUT_MS = 10_000;
const GATEWAY_ERRORS = [502, 503, 504];

export class Refusal extends Error {
  constructor(problems) {
    super(problems.map((problem) => problem.msg).join(" "));
  }
}

export class Replies {
  /** Milliseconds that a request takes, as a running average. */
  latency = 40;
  // By address: each reply's text, and the arrays that were known when it was asked for.
  #kept = new Map();
  #known = new Map(); // the long arrays of the reply last read
  #characters = 0;
  #inFlight = new Set();
  #batched = new Set();
  #batchesFail = false;
  #wanted;
  #guesses = [];

  constructor({ onArrival, onFailure }) {
    this.onArrival = onArrival;
    this.onFailure = onFailure;
  }

  has(url) {
    return this.#kept.has(url);
  }

  /** Parses a kept reply. It is kept as text: most guesses go unread, and Plotly alters data. */
  get(url) {
    const { text, known } = this.#kept.get(url);
    const reply = JSON.parse(text);
    this.#known = fillArrays(reply, known);
    return reply;
  }

  keep(url, text, known) {
    this.#kept.set(url, { text, known });
    this.#characters += text.length;
    for (const [oldest, old] of this.#kept) {
      if (this.#characters <= MOST_CHARACTERS || oldest === url) break;
      this.#kept.delete(oldest);
      this.#characters -= old.text.length;
    }
  }

  /** Fetches `url` and then the guesses, in place of whatever was still waiting its turn. */
  want(url, guesses) {
    this.#wanted = url;
    this.#guesses = guesses;
    if (guesses.length) this.#batchesFail = false; // a key, or the end of a drag
    this.#send();
  }

  /** Fetches `url` from the server itself, since a cache would answer without a connection. */
  async fetchAfresh(url) {
    const text = await download(url, { cache: "no-store" });
    if (!this.has(url)) this.keep(url, text);
  }

  /** Fetches the missing ones among a drag's next states, once they are worth a request. */
  async expect(urls) {
    const missing = [...new Set(urls)].filter((url) => !this.#isComing(url)).slice(0, BATCH.most);
    const least = Math.max(2, Math.min(BATCH.least, urls.length / 2));
    if (missing.length < least || this.#batchesFail || this.#inFlight.size >= MOST_IN_FLIGHT)
      return;
    for (const url of missing) this.#batched.add(url);
    const outcome = await this.#download(batchOf(missing), "high");
    // The server stops at a state that is slow or refused. Those are then asked for one by one.
    const lines = outcome instanceof Error ? [] : outcome.split("\n").slice(0, -1);
    this.#batchesFail = lines.length < missing.length;
    for (const url of missing) this.#batched.delete(url);
    for (const [index, line] of lines.entries()) this.keep(missing[index], line);
    this.onArrival();
    this.#send();
  }

  #isComing(url) {
    return this.has(url) || this.#inFlight.has(url) || this.#batched.has(url);
  }

  #send() {
    // The last connection is kept for a batch, which is worth a dozen single replies.
    const most = this.#batchesFail ? MOST_IN_FLIGHT : MOST_IN_FLIGHT - 1;
    if (this.#wanted && !this.#batched.has(this.#wanted) && this.#inFlight.size < most) {
      this.#fetch(this.#wanted, "high");
      this.#wanted = undefined;
    }
    while (this.#guesses.length && this.#inFlight.size < MOST_FOR_GUESSES) {
      this.#fetch(this.#guesses.shift(), "low");
    }
  }

  async #fetch(url, priority) {
    if (this.#isComing(url)) return;
    const known = this.#known;
    const outcome = await this.#download(url, priority, leavingOut(url, known));
    if (outcome instanceof Error) {
      this.#guesses = [];
      this.onFailure(url, outcome);
    } else {
      this.keep(url, outcome, known);
      this.onArrival();
    }
    this.#send();
  }

  /** The reply's text, or else the error. */
  async #download(url, priority, address = url) {
    this.#inFlight.add(url);
    const start = performance.now();
    const outcome = await download(address, { priority }).catch((error) => error);
    this.#inFlight.delete(url);
    if (!(outcome instanceof Error)) this.latency += (performance.now() - start - this.latency) / 4;
    return outcome;
  }
}

/** One address for several states, in which each parameter that differs is a list. */
function batchOf(urls) {
  const queries = urls.map((url) => new URLSearchParams(url.split("?")[1]));
  const batch = new URLSearchParams({ _batch: true });
  for (const name of queries[0].keys()) {
    const values = queries.map((query) => query.get(name));
    batch.set(name, new Set(values).size > 1 ? values : values[0]);
  }
  return `${urls[0].split("?")[0]}?${batch}`;
}

/** The reply's text. `options` are `fetch`'s. Throws an error whose message is fit to show. */
export async function download(url, options) {
  const unreachable = () => {
    throw new Error("The chart needs a connection to change.");
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { priority: "high", ...options, signal }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  // A wifi sign-in page answers 200 too.
  const isJson = response.headers.get("content-type")?.includes("json");
  if (response.ok && isJson) return text;
  if (response.status === 422 && isJson) throw new Refusal(JSON.parse(text).detail);
  if (response.ok || GATEWAY_ERRORS.includes(response.status)) unreachable();
  throw new Error(`The server could not answer (status ${response.status}). Trying again…`);
}
