// A number field drops the characters that it does not know, which would read 0,5 and 5% as 5,
// and 1/3 as 13.

const LIKE_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

// What a comma has been taken for, "point" or "thousands", in the field being typed in.
const commas = new WeakMap();

/** Turns a decimal comma into a point, and a percentage into its share, as they are typed. */
export function readAsMeant(field) {
  field.addEventListener("beforeinput", (event) => {
    if (field.type !== "number" || !/[,.%]/.test(event.data ?? "")) return;
    event.preventDefault();
    for (const part of event.data
      .replace("%", "")
      .trim()
      .split(/([,.])/))
      write(field, part);
    if (!event.data.includes("%") || !field.value) return;
    commas.delete(field);
    field.value = Number((field.valueAsNumber / 100).toPrecision(15));
    field.dispatchEvent(new Event("change"));
  });
  field.addEventListener("blur", () => commas.delete(field));
}

/** A sentence, if what was typed is like 1,000 and both of its meanings are in range. */
export function doubtAbout(field) {
  const whole = field.value.replace(".", "");
  if (!mayBeThousands(field) || Number(whole) > Number(field.max || Infinity)) return "";
  const typed = field.value.replace(".", ",");
  return `${typed} could mean ${whole} or ${field.value}. Type one of those.`;
}

function mayBeThousands(field) {
  return commas.get(field) === "point" && LIKE_THOUSANDS.test(field.value);
}

function write(field, part) {
  if (part === "," || part === ".") {
    // A second mark, as in 1,000,000 or 1,000.5, shows that the first was no point.
    if (mayBeThousands(field)) {
      field.value = field.value.replace(".", "");
      commas.set(field, "thousands");
    }
    const grouping = commas.get(field) === "thousands" && /^\d{4,}$/.test(field.value);
    if (part === "," && grouping) return;
    commas.set(field, part === "," ? "point" : undefined);
  }
  // The only way to write at the caret of a number field.
  if (part) document.execCommand("insertText", false, part.replace(",", "."));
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
