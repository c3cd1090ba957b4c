// Adding units: bundled ones, a form, or stat blocks that are dropped or pasted and shown for checking.
import { importCampaign } from "./campaign-file.js";
import { button, chooseFile, dialog, fill, h, notify, signed, titled } from "./dom.js";
import { fields, formDialog, suggestions } from "./form.js";
import { names, select } from "./hand.js";
import { act, request, upload, view } from "./link.js";
import { usePicture } from "./maptools.js";
import { addTool, inBattle, typing } from "./shell.js";

const PLACING = ["name", "side", "count", "squad", "leader", "arrives", "hidden", "pc"];
const FIRST = ["name", "side", "count", "squad", "troop", "leader", "hp", "ac", "speed", "level", "arrives", "pc", "hidden", "attacks"];

function likelySide() {
  const players = view.units.filter((unit) => unit.pc).map((unit) => unit.side);
  return view.sides.findLast((side) => !players.includes(side)) ?? "foes";
}

function written(value) {
  if (Array.isArray(value)) return value.map(written).join(", ");
  if (typeof value !== "object") return value === true ? "yes" : String(value);
  const { name, ...rest } = value;
  const part = ([key, each]) => {
    const label = key.replaceAll("_", " ");
    if (/^\d$/.test(key)) return `${each} for ${key} action${key === "1" ? "" : "s"}`;
    return each === true ? label : `${label} ${key === "bonus" ? signed(each) : written(each)}`;
  };
  return (name ? `${name}: ` : "") + Object.entries(rest).map(part).join(name ? "; " : ", ");
}

// Attacks and abilities get a line each.
const fact = ([key, value]) => [h("dt", titled(key)), h("dd", value[0]?.name ? value.map((one) => h("p", written(one))) : written(value))];

function glance({ hp, ac, level, attacks = [], abilities = [] }) {
  const deeds = [...attacks.map((attack) => `${attack.name ?? "attack"} ${attack.damage}`), ...abilities.map((ability) => ability.name)];
  return [level != null && `level ${level}`, hp && `${hp} hp`, ac && `AC ${ac}`, ...deeds.slice(0, 2)].filter(Boolean).join(" · ");
}

// A new unit's side follows its leader's, or the PCs', unless the GM has said otherwise.
function add(unit, suggested, done) {
  const kin = view.units.find((other) => (unit.leader ? other.name === unit.leader : unit.pc && other.pc));
  const side = unit.side !== suggested ? unit.side : (kin?.side ?? (unit.pc ? "party" : suggested));
  return act("add", { unit: { ...unit, side } }, () => (done(), view.question || select([unit.name])));
}

function check({ unit, warnings }, done = () => {}) {
  const side = likelySide();
  const form = fields(view.system.unit_keys, { side, ...unit }, names(), PLACING);
  const { name, notes = [], ...facts } = unit;
  const content = [
    h("dl.facts", Object.entries(facts).map(fact)),
    notes.length > 0 && h("details.aside", h("summary", `${notes.length} notes, kept as text`), notes.map((note) => h("p", h("b", note.name), " ", note.text))),
    warnings.length > 0 && h("ul.warnings", warnings.map((warning) => h("li", warning))),
    suggestions(names()),
    form.element,
  ];
  formDialog(`Check ${name}`, content, "Add", (close) => add({ ...unit, ...form.changed(), side: form.read().side }, side, () => (close(), done())));
}

function chooser(readings, done) {
  const list = h("ul.catalogue");
  const draw = () => {
    const wanted = readings.filter(({ unit }) => unit.name.toLowerCase().includes(search.value.toLowerCase().trim()));
    const row = (reading) => h("li", button([h("b", reading.unit.name), h("span.muted", glance(reading.unit))], () => check(reading, done)));
    fill(list, wanted.slice(0, 200).map(row));
  };
  const onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), list.querySelector("button")?.click());
  const search = h("input", { type: "search", ariaLabel: "Search", placeholder: "Search", oninput: draw, onkeydown });
  draw();
  return h(".content", search, list);
}

// An encounter opens as a new battle. Stat blocks join this one, or a new one in their own system.
export async function readIn(content, name) {
  if (/\.warband$/i.test(name)) return importCampaign(content);
  const read = await upload(`read?${new URLSearchParams({ name, system: inBattle() ? view.system.name : "" })}`, content);
  if (!read) return;
  for (const box of document.querySelectorAll("dialog[open]")) box.close();
  if (read.encounter) return request("encounter", { text: read.encounter, name });
  if (!inBattle() && !(await request("new", { setup: { system: read.system } }))) return;
  if (read.readings.length === 1) check(read.readings[0]);
  else dialog(`${read.readings.length} creatures in ${name}`, chooser(read.readings, () => notify("Added. Pick another, or close this.")));
}

export const openFile = () => chooseFile("", (file) => readIn(file, file.name));

function byHand() {
  const side = likelySide();
  const form = fields(view.system.unit_keys, { side, attacks: [{}] }, names(), FIRST);
  formDialog("A new unit", [suggestions(names()), form.element], "Add", (close) => add(form.read(), side, close));
}

function byPasting() {
  const text = h("textarea", { rows: 12, ariaLabel: "Stat block", placeholder: "A stat block, as text or JSON" });
  formDialog("Paste a stat block", text, "Read it", () => readIn(text.value, "The pasted text"));
}

export async function addUnits() {
  const bundled = await request("bundled");
  if (!bundled) return;
  const instead = (label, run) => button(label, () => (box.close(), run()));
  const others = h("footer", instead("Fill in a form", byHand), instead("Paste a stat block", byPasting), instead("Choose a file", openFile));
  const box = dialog("Add units", chooser(bundled.units.map((unit) => ({ unit, warnings: [] })), () => box.close()), others);
}

addTool({ label: "Add", about: "Add units", picture: "add", key: "+", rank: 10, run: addUnits });

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  if (file.type.startsWith("image/") && inBattle()) usePicture(file);
  else readIn(file, file.name);
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  const long = text.trim().includes("\n") || text.length > 300;
  if (!text.trim() || document.querySelector("dialog[open]") || (typing(event) && !long)) return;
  event.preventDefault();
  readIn(text, "The pasted text");
});
