// Asks the server for JSON.

const TIMEOUT_MS = 15_000;

/** Throws unless our server agreed. If it refused, the error has its `status` and `sentence`. */
export async function fetchJson(address, options) {
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
  const body = await response.json(); // which a proxy's or a wifi login's page is not
  if (response.ok) return body;
  const sentence = typeof body.detail === "string" ? body.detail : undefined;
  throw Object.assign(new Error(response.statusText), { status: response.status, sentence });
}
