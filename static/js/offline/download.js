// The worker's own requests.

const SILENCE_MS = 15_000;

/** The whole reply. It fails when nothing has come for a while, however long the file takes. */
export async function download(address, cache, signal) {
  signal.throwIfAborted();
  const request = new AbortController();
  const abort = () => request.abort();
  signal.addEventListener("abort", abort);
  let timer;
  const awaitMore = () => {
    clearTimeout(timer);
    timer = setTimeout(abort, SILENCE_MS);
  };
  try {
    awaitMore();
    const response = await fetch(address, { cache, redirect: "manual", signal: request.signal });
    if (response.status >= 500) throw new Error(`${address}: ${response.status}`);
    if (!response.ok) return response;
    const [reader, chunks] = [response.body.getReader(), []];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      awaitMore();
    }
    return new Response(new Blob(chunks), { headers: response.headers });
  } finally {
    signal.removeEventListener("abort", abort);
    clearTimeout(timer);
  }
}
