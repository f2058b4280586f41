// The controls of a problem's parts, in any form: symbols, ordering, slider tasks and suggestions.

/** Sets a field as if it had been typed in, so that whatever listens for typing hears of it. */
export function announce(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

const onClick = (selector, act) =>
  document.addEventListener("click", ({ target }) => {
    const found = target.closest(selector);
    if (found) act(found, target);
  });

// Pressing a key leaves the focus, and so a phone's keyboard, where it is.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-types]")) event.preventDefault();
});

onClick("[data-types]", ({ dataset }) => {
  const box = document.getElementById(dataset.into);
  box.setRangeText(dataset.types, box.selectionStart, box.selectionEnd, "end");
  box.focus({ preventScroll: true });
  announce(box);
});

onClick("[data-suggests-for]", (button) => {
  const box = button.form.elements[button.dataset.suggestsFor];
  box.value = button.value;
  button.closest(".notice").remove();
  box.focus();
  announce(box);
});

// A tap gives a line the next number, or takes its number away and closes the gap.
onClick(".problem-order:enabled .problem-choice", (line, target) => {
  if (target.closest("select, a")) return;
  const own = line.querySelector("select");
  const others = [...line.parentNode.querySelectorAll("select")]
    .filter((select) => select.value && select !== own)
    .sort((one, other) => one.value - other.value);
  const numbered = own.value ? others : [...others, own];
  own.value = "";
  for (const [at, select] of numbered.entries()) select.value = at + 1;
  for (const select of [...others, own]) announce(select);
});

/** Leaves a slider task only its free controls, whose values are the answer. */
function setUpTask(task) {
  const explorer = task.querySelector("form.explorer");
  if (!explorer) return;
  const boxes = [...task.querySelectorAll("[data-parameter]")];
  const free = new Set(boxes.map((box) => box.dataset.parameter));
  for (const field of explorer.querySelectorAll("input[name], button[data-name]")) {
    if (free.has(field.name || field.dataset.name)) continue;
    const control = field.closest(".explorer-control");
    if (control) control.hidden = true;
    else field.disabled = true;
  }
  for (const { dataset } of explorer.querySelectorAll("[data-drags]")) {
    const names = dataset.drags.split(" ").filter((name) => free.has(name));
    if (names.length) dataset.drags = names.join(" ");
    else delete dataset.drags;
  }
  task.dataset.live = "";
}

/** Sets a slider task's explorer to the answer in its boxes. */
export function showInExplorer(task) {
  const boxes = [...task.querySelectorAll("[data-parameter]")];
  const detail = boxes.map(({ dataset, value }) => [dataset.parameter, value]);
  task.querySelector("form.explorer")?.dispatchEvent(new CustomEvent("answerrestore", { detail }));
}

document.addEventListener("answerchange", ({ target, detail: changes }) => {
  for (const box of target.closest(".problem-task").querySelectorAll("[data-parameter]")) {
    const value = String(changes[box.dataset.parameter] ?? box.value);
    if (box.readOnly || box.value === value) continue;
    box.value = value;
    announce(box);
  }
});

/** Puts each explorer that is inside a problem in place of its link. */
function unpackExplorers() {
  const packed = [...document.querySelectorAll(".problem-explorer > template")];
  const newTasks = packed.map((template) => template.closest(".problem-task")).filter(Boolean);
  for (const { parentNode: place, content } of packed) {
    place.replaceChildren(content);
    place.addEventListener("submit", (event) => event.stopPropagation());
  }
  for (const task of document.querySelectorAll(".problem-task")) setUpTask(task);
  if (packed.length) document.dispatchEvent(new Event("contentchange"));
  for (const task of newTasks) showInExplorer(task); // the server draws no text that it refuses
}

unpackExplorers();
document.addEventListener("contentchange", unpackExplorers);
