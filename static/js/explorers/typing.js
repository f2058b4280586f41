// A number field drops the characters that it does not know, which would read 0,5 and 5% as 5,
// and 1/3 as 13.

/** Turns a decimal comma into a point, and a percentage into its share, as they are typed. */
export function readAsMeant(field) {
  field.addEventListener("beforeinput", (event) => {
    if (field.type !== "number" || !/[,%]/.test(event.data ?? "")) return;
    event.preventDefault();
    const digits = event.data.replace(",", ".").replace("%", "").trim();
    // The only way to write at the caret of a number field.
    if (digits) document.execCommand("insertText", false, digits);
    if (!event.data.includes("%") || !field.value) return;
    field.value = Number((field.valueAsNumber / 100).toPrecision(15));
    field.dispatchEvent(new Event("change"));
  });
}

/** A slash makes the field plain text until the student has finished, then it is divided out. */
export function takeFractions(field) {
  field.addEventListener("beforeinput", (event) => {
    if (field.type !== "number" || !event.data?.includes("/")) return;
    event.preventDefault();
    const typed = event.data === "/" ? `${field.value}/` : event.data;
    field.type = "text";
    field.value = typed;
  });
  const divide = () => {
    if (field.type === "number") return;
    const [top, bottom = 1, ...more] = field.value.split("/").map(Number);
    field.type = "number";
    field.value = more.length || !Number.isFinite(top / bottom) ? "" : top / bottom;
    field.dispatchEvent(new Event("change"));
  };
  field.addEventListener("blur", divide);
  field.addEventListener("keydown", (event) => event.key === "Enter" && divide());
}
