// A number field drops the characters that it does not know, which would read 0,5 and 5% as 5.

/** Turns a decimal comma into a point, and a percentage into its share, as they are typed. */
export function readAsMeant(field) {
  field.addEventListener("beforeinput", (event) => {
    if (!/[,%]/.test(event.data ?? "")) return;
    event.preventDefault();
    const digits = event.data.replace(",", ".").replace("%", "").trim();
    // The only way to write at the caret of a number field.
    if (digits) document.execCommand("insertText", false, digits);
    if (!event.data.includes("%") || !field.value) return;
    field.value = Number((field.valueAsNumber / 100).toPrecision(15));
    field.dispatchEvent(new Event("change"));
  });
}
