// A number field drops the characters that it does not know, which would read 0,5 and 5% as 5,
// and 1/3 as 13. So the first of them makes it a text field, until the student has finished.

const ONE_COMMA = /^-?[1-9]\d{0,2},\d{3}$/;
const COMMAS_GROUP = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const POINTS_GROUP = /^-?[1-9]\d{0,2}(\.\d{3})+,\d*$/;
// Between thousands, or beside a sign. That in 1 1/2 stays, and makes it unreadable.
const IDLE_SPACE = /(?<=\d)\s(?=\d{3}(?!\d))|\s+(?=[/%])|(?<=\/)\s+/g;
const CARET = "9081726354";

export function takeAnyNumber(field) {
  field.addEventListener("beforeinput", (event) => {
    if (field.type !== "number" || !/[,%/\s]/.test(event.data ?? "")) return;
    event.preventDefault();
    // A number field does not say where its caret is, but it lets digits be written there.
    document.execCommand("insertText", false, CARET);
    const [before, after = ""] = field.value.split(CARET);
    field.inputMode = "decimal"; // or a phone would bring up its letters
    field.type = "text";
    field.value = before + event.data + after;
    field.selectionStart = field.selectionEnd = before.length + event.data.length;
  });
  const finish = () => {
    if (field.type === "number") return;
    const [value = "", other] = meanings(field);
    if (other === undefined) Object.assign(field, { type: "number", value });
    field.dispatchEvent(new Event("change"));
  };
  field.addEventListener("blur", finish);
  field.addEventListener("blur", () => field.removeAttribute("inputmode"));
  field.addEventListener("keydown", (event) => event.key === "Enter" && finish());
}

/** What a field's text stands for so far: a number in its range, "" if in doubt, or undefined. */
export function meantBy(field) {
  const [value, other] = meanings(field);
  return other !== undefined ? "" : fits(field, value) ? value : undefined;
}

export function doubtAbout(field) {
  const [one, other] = field.type === "text" ? meanings(field) : [];
  if (other === undefined) return "";
  return `${field.value} could mean ${one} or ${other}. Type one of those.`;
}

/** Those that the field allows, or else the first, for the server to refuse. */
function meanings(field) {
  const text = field.value.replace(IDLE_SPACE, "").trim();
  const [top, bottom = "1", ...more] = text.replace(/%$/, "").split("/");
  const scale = text.endsWith("%") ? 100 : 1;
  const all = numbers(top)
    .flatMap((above) => numbers(bottom).map((below) => above / below / scale))
    .map((value) => (scale === 1 ? value : Number(value.toPrecision(15))))
    .filter((value) => Number.isFinite(value) && !more.length);
  // In a count, such a comma marks thousands; in a percentage, decimals.
  if (field.step !== "any") return all.slice(0, 1);
  if (scale !== 1) return all.slice(-1);
  const allowed = [...new Set(all)].filter((value) => fits(field, value));
  return allowed.length ? allowed : all.slice(0, 1);
}

function numbers(numeral) {
  const [grouped, decimal] = [numeral.replaceAll(",", ""), numeral.replace(",", ".")];
  if (ONE_COMMA.test(numeral)) return [Number(grouped), Number(decimal)];
  if (COMMAS_GROUP.test(numeral)) return [Number(grouped)];
  if (POINTS_GROUP.test(numeral)) return numbers(numeral.replaceAll(".", ""));
  return numeral ? [Number(decimal)] : [];
}

function fits({ min, max, step }, value) {
  const inRange = value >= Number(min || -Infinity) && value <= Number(max || Infinity);
  return inRange && (step === "any" || Number.isInteger(value));
}
