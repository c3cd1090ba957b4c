// The top of the screen: the battle's name, its settings, who rolls, undo, the theme and the help.
import { button, dialog, download, fill, h, iconButton, titled } from "./dom.js";
import { fields, formDialog } from "./form.js";
import { names } from "./hand.js";
import { act, change, request, view } from "./link.js";
import { addTool, regions, shortcuts, watchBattle } from "./shell.js";

export function tick(label, checked, about) {
  const box = h("input", { type: "checkbox", checked, value: label });
  return h("label.tick", box, h("span", titled(label), about && h("small", about)));
}
export const ticked = (element) => [...element.querySelectorAll("input:checked")].map((box) => box.value);
export const moduleTicks = (modules, chosen) => h(".ticks", Object.entries(modules).map(([name, about]) => tick(name, chosen.includes(name), about)));

async function exportBattle() {
  const exported = await request("export");
  if (exported) download(`${view.setup.name || "battle"}.yaml`, new Blob([exported.text], { type: "application/yaml" }));
}

function settings() {
  const keys = view.system.steps.setup.keys.filter((key) => key.name !== "rules" && (key.kind !== "record" || key.keys.length));
  const players = view.units.filter((unit) => unit.pc).map((unit) => unit.name);
  const form = fields(keys, view.setup, names());
  form.element.querySelector(".is-names input").placeholder = `Clockwise: ${players.join(", ")}`;
  const modules = moduleTicks(view.system.modules, view.setup.rules ?? []);
  const before = String(ticked(modules));
  const submit = (close) => {
    const changed = { ...form.changed(), ...(String(ticked(modules)) !== before && { rules: ticked(modules) }) };
    if (Object.keys(changed).length) act("setup", changed, close);
    else close();
  };
  const end = view.round > 0 && button("End the fight", () => act("end", {}, () => box.close()));
  const content = [form.element, modules.children.length > 0 && [h("h3", "Modules"), modules]];
  const box = formDialog("This battle", content, "Save", submit, button("Export as a file", exportBattle), end);
}

const CHOICES = { member: "Who is hit", segment: "Which segment is lost", first: "Who starts the round", reroll: "Whether to reroll", near: "Who is near a rout" };

function whoRolls() {
  const { real_dice: real, auto_choices: auto } = view.preferences;
  const list = (options, on) => h(".checks", options.map((option) => h("label", h("input", { type: "checkbox", value: option, checked: on(option) }), CHOICES[option] ?? option)));
  const everyone = real.sides.includes("*");
  const sides = list(view.sides, (side) => everyone || real.sides.includes(side));
  const units = list(names().units, (name) => real.units.includes(name));
  const purposes = list(view.system.purposes, (purpose) => real.purposes.includes(purpose));
  const choices = list(Object.keys(CHOICES), (kind) => auto.includes(kind));
  const prefer = async (real_dice) => (await request("prefer", { real_dice, auto_choices: ticked(choices) })) && box.close();
  const all = (who) => () => prefer({ sides: who, purposes: [], units: [] });
  const content = [
    h(".buttons", button("Warband rolls everything", all([]), { autofocus: true }), button("We roll everything", all(["*"]))),
    h("h3", "Real dice for these sides"), sides,
    h("h3", "And for these kinds of roll"), purposes,
    h("details.aside", { open: real.units.length > 0 }, h("summary", "And for these units"), units),
    h("h3", "Take the default without asking"), choices,
  ];
  const chosenSides = () => (everyone && ticked(sides).length === view.sides.length ? ["*"] : ticked(sides));
  const box = formDialog("Who rolls", content, "Save", () => prefer({ sides: chosenSides(), purposes: ticked(purposes), units: ticked(units) }));
}

const LINES = [
  ["14 crit", "Damage to the selected unit"],
  ["orcs 2d6+1 fire", "Damage to a unit by name"],
  ["orcs, ogre 21 ref 15", "An area, with a save"],
  ["mira heal 5", "Healing"],
  ["ogre is prone 2 rounds", "An effect; “not prone” ends it"],
  ["ogre hp 12 ac 17", "Change numbers"],
  ["mira down", "Also up, fled, hide and show"],
  ["7 goblins ac13 hp3 d6", "Add a group"],
  ["squad of 12 orcs", "Add a bundled unit as a squad"],
  ["pc Mira", "Add a PC who is only a name"],
  ["attack orcs", "Any step, by its name"],
  ["roll 2d6+1", "Just roll"],
];

function help() {
  const named = (key) => key.replace(/(^|\+)([A-Z])$/, "$1Shift+$2").replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
  const keys = [
    [["Q", "W", "E", "R", "T"], "The first five actions"],
    [["Enter"], "The likeliest target, or the default"],
    [["0–9"], "Start typing damage"],
    [["Esc"], "Cancel, or let go"],
    ...shortcuts.filter(({ label }) => label).map(({ keys: own, label }) => [own.slice(0, 2).map(named), label]),
  ];
  const terms = (rows, draw) => h("dl.facts", rows.map(([term, meaning]) => [h("dt", draw(term)), h("dd", meaning)]));
  const mouse = "Drag a unit to move it, or onto an enemy to attack. Alt-drag sets it down without spending a move. Shift-click selects several.";
  dialog("Keys and commands", h(".content.help",
    h("", h("h3", "Keys"), terms(keys, (own) => own.map((key) => h("kbd", key)))),
    h("", h("h3", "The command line"), terms(LINES, (line) => h("code", line)), h("h3", "The mouse"), h("p", mouse))));
}

export function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
}
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;

const dice = addTool({ label: "Dice", picture: "dice", key: "o", rank: 30, run: whoRolls });
addTool({ label: "Battle", picture: "settings", key: ",", rank: 40, run: settings });
const undo = addTool({ label: "Undo", picture: "undo", key: ["u", "Ctrl+z"], rank: 80, compact: true, run: () => change("undo") });
const redo = addTool({ label: "Redo", picture: "redo", key: ["y", "Ctrl+y", "Ctrl+Z"], rank: 81, compact: true, run: () => change("redo") });
addTool({ label: "Light or dark", picture: "theme", key: "l", rank: 90, compact: true, run: switchTheme });
addTool({ label: "Help", picture: "help", key: "?", rank: 91, compact: true, run: help });

watchBattle(["history"], () => ([undo.disabled, redo.disabled] = [!view.history.undo, !view.history.redo]));
watchBattle(["preferences"], () => {
  const { sides, purposes, units } = view.preferences.real_dice;
  dice.lastChild.textContent = sides.includes("*") ? "We roll" : sides.length + purposes.length + units.length ? "Some real dice" : "Warband rolls";
});
watchBattle(["setup"], () =>
  fill(regions.title, iconButton("home", "All battles", () => request("home")), h("h1", view.setup.name || "A new battle"), h("span.muted", view.system.title)));
