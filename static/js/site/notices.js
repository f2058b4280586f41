// One sentence about something that went wrong.

export const UNREACHABLE =
  "This needs a connection, and the server could not be reached. Nothing here is lost: try again when you have a signal.";

/** The reason that our server gave for a refusal. A proxy's or a wifi login's page has none. */
export function sentenceIn(html) {
  const reply = new DOMParser().parseFromString(html, "text/html");
  return reply.querySelector("body > .notice")?.textContent;
}

/** Fills a live region, or with no sentence empties it. */
export function showNotice(region, sentence, tone) {
  if (region.textContent === sentence) return;
  const hadFocus = region.contains(document.activeElement);
  const notice = document.createElement("p");
  Object.assign(notice, { className: `notice ${tone}`, textContent: sentence, tabIndex: -1 });
  region.replaceChildren(...(sentence ? [notice] : []));
  if (hadFocus) notice.focus();
}
