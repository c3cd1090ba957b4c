// The list of keys, and of what the command line takes.
import { dialog, h } from "./dom.js";
import { addTool, shortcuts } from "./shell.js";

const FIRST_KEYS = [
  [["Q", "W", "E", "R", "T"], "The first five actions"],
  [["Enter"], "The target, or the default"],
  [["0–9"], "Start typing damage"],
  [["Esc"], "Cancel, or let go"],
];
const LINES = [
  ["14 crit", "Damage to the selected unit"],
  ["2d6+1 fire orcs", "Damage to a unit by name"],
  ["orcs, ogre 21 ref 15", "An area, with a save"],
  ["mira heal 5", "Healing"],
  ["ogre is prone 2 rounds", "An effect; “not prone” ends it"],
  ["ogre hp 12 ac 17", "Change numbers"],
  ["mira init 17", "Initiative from real dice"],
  ["mira down", "Also up, fled, hide and show"],
  ["7 goblins ac13 hp3 d6", "Add a group"],
  ["6 orcs, an ogre", "Add bundled units"],
  ["squad of 12 orcs", "Or a squad, “led by Mira”"],
  ["pc Mira, Oswin", "Add PCs who are only names"],
  ["order charge orcs", "Any action, by its name"],
  ["orcs morale -2", "Call for a check"],
  ["roll 2d6+1", "Just roll"],
];
const MOUSE = "Drag a unit to move it, or onto an enemy to attack. Alt-drag sets it down without spending a move. Shift-click selects several.";

const named = (key) => ({ ArrowDown: "↓", ArrowUp: "↑" })[key] ?? key.replace(/(^|\+)([A-Z])$/, "$1Shift+$2").replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
const terms = (rows, draw) => h("dl.facts", rows.map(([term, meaning]) => [h("dt", draw(term)), h("dd", meaning)]));

function help() {
  const keys = [...FIRST_KEYS, ...shortcuts.filter(({ label }) => label).map(({ keys: own, label }) => [own.slice(0, 2).map(named), label])];
  const half = Math.ceil(keys.length / 2);
  const column = (title, rows) => h("", h("h3", title), terms(rows, (own) => own.map((key) => h("kbd", key))));
  dialog("Keys and commands", h(".content.help",
    column("Keys", keys.slice(0, half)),
    column("More keys", keys.slice(half)),
    h("", h("h3", "The command line"), terms(LINES, (line) => h("code", line)), h("h3", "The mouse"), h("p", MOUSE))));
}

addTool({ label: "Help", picture: "help", key: "?", rank: 91, compact: true, run: help });
