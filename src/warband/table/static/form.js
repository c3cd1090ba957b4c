// Forms drawn from the engine's Keys. Values go as typed, since the engine reads them and says what is wrong.
import { button, dialog, h, titled } from "./dom.js";

const ON_THE_BOARD = ["squares", "count_or_squares", "place", "spec"];
const WIDE = ["units", "names", "record", "records", "numbers", "dice_by_number"];
const PAIRS = { modifiers: "ac 2, attack -1", damage: "1 1d10, 2 1d10+7", skills: "spot 4", weaknesses: "area 5", resistances: "fire 5" };
const unlessEmpty = (value) => (Object.keys(value).length ? value : undefined);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function typed(value, more = {}, parse = (text) => text) {
  const element = h("input", { value: value ?? "", autocomplete: "off", ...more });
  return { element, read: () => (element.value.trim() ? parse(element.value.trim()) : undefined) };
}

function oneOf(options, value, required) {
  const all = [...new Set([...(required && value != null ? [] : [""]), ...options, String(value ?? "")])];
  const element = h("select", all.map((option) => h("option", { value: option }, option)));
  element.value = String(value ?? "");
  return { element, read: () => element.value || undefined };
}

function someOf(options, values) {
  const chosen = [values ?? []].flat();
  const boxes = options.map((option) => h("input", { type: "checkbox", checked: chosen.includes(option) }));
  const element = h(".checks", boxes.map((box, index) => h("label", box, options[index])));
  return { element, read: () => unlessEmpty(options.filter((_, index) => boxes[index].checked)) };
}

// "ac 2, attack 1". What is no pair is passed on as it is, for the engine to name.
function pairs({ name }, value) {
  const text = Object.entries(value ?? {}).map((pair) => pair.join(" ")).join(", ");
  const pair = (part) => part.trim().match(/^(.+?)[\s:]+(\S+)$/)?.slice(1) ?? [part.trim(), ""];
  const parse = (written) => Object.fromEntries(written.split(",").filter((part) => part.trim()).map(pair));
  return typed(text, { placeholder: PAIRS[name] ?? "" }, parse);
}

function records(key, values, names) {
  const rows = new Set();
  const list = h(".records");
  const add = (value) => {
    const row = fields(key.keys, value, names);
    const box = h(".record", row.element, button("Remove", () => (rows.delete(row), box.remove()), { class: "quiet" }));
    rows.add(row);
    list.append(box);
  };
  (Array.isArray(values) ? values : []).forEach(add);
  return {
    element: h("", list, button("Add one", () => add({}))),
    read: () => unlessEmpty([...rows].map((row) => row.read()).filter(unlessEmpty)),
  };
}

function control(key, value, names) {
  const { kind, choices } = key;
  if (kind === "bool") {
    const element = h("input", { type: "checkbox", checked: Boolean(value) });
    return { element, read: () => element.checked || undefined };
  }
  if (kind === "unit") return oneOf(names.units, value, key.required);
  if (kind === "units") return someOf(names.units, value);
  if (kind === "records") return records(key, value, names);
  if (kind === "record" || (kind === "numbers" && choices.length)) {
    const inner = kind === "record" ? key.keys : choices.map((name) => ({ name, kind: "int", choices: [] }));
    const { element, read } = fields(inner, value ?? {}, names);
    const long = inner.length > 0 && inner.every((one) => one.kind === "record");
    return { element: long ? h("details.aside", h("summary", key.help), element) : element, read: () => unlessEmpty(read()) };
  }
  if (kind === "numbers" || kind === "dice_by_number") return pairs(key, value);
  if (choices.length) return kind === "words" ? someOf(choices, value) : oneOf(choices, value, key.required);
  if (kind === "names") return typed(value?.join(", "), {}, (text) => text.split(",").filter((name) => name.trim()));
  const list = key.name === "side" ? "wb-sides" : /^leader$|_of$|^quarry$/.test(key.name) ? "wb-units" : null;
  return typed(Array.isArray(value) ? value.join(", ") : value, { list });
}

// `names` is {units, sides}. Keys that are not in `first`, if that is given, are folded away.
export function fields(keys, values, names, first) {
  const shown = keys.filter((key) => !ON_THE_BOARD.includes(key.kind));
  const controls = shown.map((key) => {
    const { element, read } = control(key, values[key.name], names);
    const single = element.matches("input, select");
    const caption = h("span", key.label ?? titled(key.name));
    const properties = { title: key.help, class: `is-${key.kind} ${!single && WIDE.includes(key.kind) ? "wide" : ""}` };
    const box = single ? h("label.field", properties, caption, element) : h("fieldset.field", properties, h("legend", caption), element);
    if (single) element.ariaLabel = caption.textContent;
    return { key, box, read, began: read() };
  });
  const boxes = (list) => h(".fields", list.map(({ box }) => box));
  const rest = controls.filter(({ key }) => first && !first.includes(key.name));
  const lead = first ? first.flatMap((name) => controls.filter(({ key }) => key.name === name)) : controls;
  const cleared = ({ kind }) => ({ bool: false, records: [], words: [], name: "none" })[kind];
  const gathered = (list, value) => Object.fromEntries(list.map((one) => [one.key.name, value(one)]).filter(([, v]) => v !== undefined));
  return {
    element: h("", boxes(lead), rest.length > 0 && h("details.aside", h("summary", "More"), boxes(rest))),
    read: () => gathered(controls, (one) => one.read()),
    changed: () => gathered(controls.filter((one) => !same(one.read(), one.began)), (one) => one.read() ?? cleared(one.key)),
  };
}

export function suggestions(names) {
  const list = (id, options) => h("datalist", { id }, options.map((value) => h("option", { value })));
  return [list("wb-sides", names.sides), list("wb-units", names.units)];
}

// `submit` is handed a function that closes the dialog.
export function formDialog(title, content, label, submit, ...others) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(() => box.close());
  };
  const hint = h("small.muted.hint");
  const footer = h("footer", others, hint, h("button.primary", { type: "submit" }, label));
  const form = h("form", { onsubmit }, h(".content", content), footer);
  form.addEventListener("focusin", (event) => event.target.closest("footer") || (hint.textContent = event.target.closest(".field")?.title ?? ""));
  const box = dialog(title, form);
  return box;
}
