// Brings a problem's form up to date, keeping the student's focus, caret and latest typing.

/** `sent` is the answer that `fresh` replies to: anything typed since then is kept. */
export function swapParts(form, fresh, sent) {
  const focused = form.contains(document.activeElement) ? document.activeElement : null;
  const before = form.querySelector(".problem-number");
  const sameQuestion = form.elements.stamp.value === fresh.elements.stamp.value;

  for (const part of fresh.querySelectorAll("[data-part]")) {
    replaceChanged(form.querySelector(`[data-part=${part.dataset.part}]`), part);
  }
  form.dataset.address = fresh.dataset.address;

  const number = form.querySelector(".problem-number");
  if (number && before) {
    const typedSince = before.value !== sent && !number.readOnly;
    const { value, selectionStart, selectionEnd } = before;
    number.value = typedSince ? value : number.defaultValue;
    if (number.value === value) number.setSelectionRange(selectionStart, selectionEnd);
  }
  if (focused && !focused.isConnected) successor(form, focused, sameQuestion)?.focus();
  form.querySelector("[data-part=feedback] > *")?.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("contentchange"));
}

export function showFailure(form, message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warn" });
  notice.textContent = message;
  const feedback = form.querySelector("[data-part=feedback]");
  if (feedback.contains(document.activeElement)) form.querySelector(".problem-number")?.focus();
  feedback.replaceChildren(notice);
}

/** Leaves unchanged children alone, so that a screen reader announces only what is new. */
function replaceChanged(part, fresh) {
  const [shown, wanted] = [[...part.children], [...fresh.children]];
  wanted.forEach((child, index) => {
    if (!shown[index]) part.append(child);
    else if (!shown[index].isEqualNode(child)) shown[index].replaceWith(child);
  });
  for (const extra of shown.slice(wanted.length)) extra.remove();
}

/** The same control if it is still there to use; otherwise whatever is to be read or done next. */
function successor(form, gone, sameQuestion) {
  const twin = document.getElementById(gone.id);
  if (twin && !twin.matches(":disabled")) return twin;
  if (!sameQuestion) return form.querySelector(".problem-question");
  return (
    form.querySelector("[data-part=feedback] > *") ??
    form.querySelector(".problem-number, .problem-choice input")
  );
}
