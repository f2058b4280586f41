// At most one notice for each topic, so that a repeated failure does not pile up.
const board = document.getElementById("sg-notices");

/** `action` is an optional [label, function] for a button. */
export function notify(topic, tone, message, action) {
  dismiss(topic);
  const notice = Object.assign(document.createElement("p"), { className: `notice row ${tone}` });
  notice.dataset.topic = topic;
  notice.append(Object.assign(document.createElement("span"), { textContent: message }));
  if (action) {
    const [textContent, onclick] = action;
    const button = { type: "button", className: "chip", textContent, onclick };
    notice.append(Object.assign(document.createElement("button"), button));
  }
  board.append(notice);
}

export function dismiss(topic) {
  board.querySelector(`[data-topic="${topic}"]`)?.remove();
}
