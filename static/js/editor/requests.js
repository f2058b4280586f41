// Saves and previews each wait for the one before, so none may hang. An image takes what it takes.
const TIMEOUT_MS = 60_000;

/** The server's JSON reply. A failure is thrown with its sentence, and the rest as `reply`. */
export async function ask(address, body) {
  const method = body === undefined ? "GET" : "POST";
  const signal = body instanceof File ? undefined : AbortSignal.timeout(TIMEOUT_MS);
  const options = { method, body, signal, headers: { Accept: "application/json" } };
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const reply = await response.json().catch(() => null); // a proxy's error page, say
  if (response.ok && reply) return reply;
  if (response.status === 401) {
    throw new Error(
      "Your login has ended. Run “studyguide login”, open its link in another tab, and carry on here.",
    );
  }
  const message = reply?.detail ?? `The server answered with error ${response.status}.`;
  throw Object.assign(new Error(message), { reply });
}
