// Who rolls and who chooses: the people at the table, or Warband.
import { button, h } from "./dom.js";
import { formDialog } from "./form.js";
import { names } from "./hand.js";
import { change, request, view } from "./link.js";
import { addTool, watchBattle } from "./shell.js";
import { ticked } from "./toolbar.js";

export const EVERYONE = "*";
const CHOICES = { member: "Who is hit", segment: "Which segment is lost", first: "Who starts the round", reroll: "Whether to reroll" };

export const prefer = (changes) => request("prefer", changes);

// From now on Warband makes this kind of roll or choice, beginning with this one.
export async function leaveToWarband({ kind, purpose }) {
  const { real_dice: real, auto_choices: auto } = view.preferences;
  const rolled = kind !== "choice" || view.system.purposes.includes(purpose);
  const changes = rolled ? { real_dice: { ...real, except: [...real.except, purpose] } } : { auto_choices: [...auto, purpose] };
  if (await prefer(changes)) change("answer", { answer: {} });
}

function checks(options, chosen, labels = {}) {
  const box = (value) => h("input", { type: "checkbox", value, checked: chosen.includes(value) });
  return h(".checks", options.map((option) => h("label", box(option), Object.hasOwn(labels, option) ? labels[option] : option)));
}

export function whoRolls() {
  const { real_dice: real, auto_choices: auto } = view.preferences;
  const everyone = real.sides.includes(EVERYONE);
  const sides = checks(view.sides, everyone ? view.sides : real.sides);
  const units = checks(names().units, real.units);
  const purposes = checks(view.system.purposes, real.purposes);
  const except = checks(view.system.purposes, real.except);
  const choices = checks([...new Set([...Object.keys(CHOICES), ...auto])], auto, CHOICES);
  const save = async (real_dice) => (await prefer({ real_dice, auto_choices: ticked(choices) })) && box.close();
  const content = [
    h(".buttons", button("Warband rolls everything", () => save({})), button("We roll everything", () => save({ sides: [EVERYONE] }))),
    h("h3", "Real dice for these sides"), sides,
    h("h3", "And for these kinds of roll"), purposes,
    h("details.aside", { open: real.units.length > 0 }, h("summary", "And for these units"), units),
    h("h3", "But Warband always rolls"), except,
    h("h3", "Take the default without asking"), choices,
  ];
  const chosenSides = () => (everyone && ticked(sides).length === view.sides.length ? [EVERYONE] : ticked(sides));
  const box = formDialog("Who rolls", content, "Save", () => save({ sides: chosenSides(), purposes: ticked(purposes), units: ticked(units), except: ticked(except) }));
  // Enter switches to the other way of playing.
  box.querySelectorAll(".buttons button")[everyone ? 0 : 1].focus();
}

const tool = addTool({ label: "Dice", about: "Who rolls", picture: "dice", key: "o", rank: 30, run: whoRolls });
watchBattle(["preferences"], () => {
  const { sides, purposes, units } = view.preferences.real_dice;
  tool.lastChild.textContent = sides.includes(EVERYONE) ? "We roll" : sides.length + purposes.length + units.length ? "Some real dice" : "Warband rolls";
});
