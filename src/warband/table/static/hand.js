// What the GM has in hand: the selected units, and the action being aimed. It lives in this page alone.
import { legalTargets } from "./actions.js";
import { titled } from "./dom.js";
import { fields, formDialog, suggestions } from "./form.js";
import { act, send, view, watch } from "./link.js";

// `tool` is a map tool: {mode, hint, gesture(g), marks, buttons}. `said` holds switches such as flanking and cover.
export const hand = { picked: [], offer: null, targets: [], tool: null, said: {} };
const listeners = [];
const pointers = [];

export const onHand = (draw) => listeners.push(draw);

export function hold(changes) {
  Object.assign(hand, changes);
  for (const draw of listeners) draw();
}

// `listener(offer, target)` hears of the action and the target under the pointer, and of null when there is none.
export const onPoint = (listener) => pointers.push(listener);
export const point = (offer, target) => pointers.forEach((listener) => listener(offer, target));

export const unitNamed = (name) => view.units.find((unit) => unit.name === name);
export const membersOf = (name) => view.units.filter((unit) => unit.name === name || unit.group === name);
export const stepKey = (step, name) => view.system.steps[step].keys.find((key) => key.name === name);

export function names() {
  const present = view.units.filter((unit) => unit.status !== "disbanded");
  return { sides: view.sides, units: [...new Set(present.flatMap((unit) => [unit.group, unit.name]).filter(Boolean))] };
}

watch(["battle", "revision", "focus"], (changes) => {
  if (view.screen !== "battle") return;
  const moved = "revision" in changes || "battle" in changes;
  const picked = view.focus?.selected ? hand.picked.filter((name) => membersOf(name).length) : [];
  Object.assign(hand, { offer: null, targets: [] }, moved && { picked }, "active" in changes && { said: {} });
  if ("battle" in changes) hand.tool = null;
});

export function select(picked) {
  hold({ picked, offer: null, targets: [] });
  const members = membersOf(picked[0]);
  send("select", { unit: (members.find((unit) => unit.status === "active") ?? members[0])?.name ?? null });
}

// A click on a unit, wherever it is drawn.
export function touch(name, adding) {
  const { offer, picked, targets } = hand;
  const toggled = (list) => (list.includes(name) ? list.filter((other) => other !== name) : [...list, name]);
  if (offer?.pick === "target") perform(offer, { target: name });
  else if (offer?.pick === "targets") hold({ targets: toggled(targets) });
  else select(adding ? toggled(picked) : [name]);
}

// Those who act with the unit on the card: its group's, unless it was picked out by itself.
export function fellows() {
  const unit = view.focus && unitNamed(view.focus.name);
  if (!unit?.group || !unit.acting || hand.picked.includes(unit.name)) return [];
  const acting = view.units.filter((other) => other.group === unit.group && other.acting);
  return acting.length > 1 ? acting : [];
}

export const groupOf = (offer, name) => (stepKey(offer.step, "target")?.kind === "units" ? unitNamed(name)?.group : null);

function keysFor(offer) {
  const together = offer.pick !== "to" && offer.pick !== "origin" && offer.keys.unit === view.focus.name && fellows()[0];
  const said = Object.entries(hand.said).filter(([name, value]) => value && offer.ask.includes(name));
  return { ...offer.keys, ...Object.fromEntries(said), ...(together && { unit: together.group }) };
}

export function perform(offer, aimed = {}) {
  const keys = { ...keysFor(offer), ...aimed };
  const missing = view.system.steps[offer.step].keys.some((key) => key.required && !(key.name in keys));
  hold({ offer: null, targets: [] });
  point(null);
  if (missing) stepForm(offer.step, keys, offer.label);
  else act(offer.step, keys);
}

export function choose(offer) {
  if (offer === hand.offer) confirm();
  else if (offer.pick) hold({ offer, targets: [], tool: null });
  else perform(offer);
}

// Enter, while aiming: the likeliest target, or those that have been picked.
export function confirm() {
  const { offer, targets } = hand;
  if (offer?.pick === "targets") perform(offer, { targets });
  else if (offer?.pick === "target") perform(offer, { target: legalTargets(offer, groupOf)[0] ?? offer.targets[0]?.[0] });
  else return false;
}

export const offerForm = (offer) =>
  stepForm(offer.step, { ...keysFor(offer), ...(offer.pick === "target" && { target: offer.targets[0]?.[0] }) }, offer.label);

const MODIFIER = { name: "modifier", kind: "int", choices: [], help: "Your modifier to its check or attack." };

export function stepForm(step, values = {}, title = titled(step)) {
  const { keys, modifies, help } = view.system.steps[step];
  const plural = keys.some((key) => key.name === "targets" && key.kind === "units") && stepKey(step, "target")?.kind === "units";
  const asked = [...keys.filter((key) => !(plural && key.name === "target") && key.name !== "fit"), ...(modifies.length ? [MODIFIER] : [])];
  const form = fields(asked, values, names());
  const submit = (close) => act(step, form.read(), close);
  const box = formDialog(title, [suggestions(names()), form.element], title.split(":")[0], submit);
  box.title = help;
  box.querySelector(".is-amount input, .is-name input")?.focus();
}

// A step's form, about the selected units.
export function formOnPicked(step, more = {}) {
  const about = hand.picked.length ? hand.picked : view.focus ? [view.focus.name] : [];
  const active = unitNamed(view.active);
  const hostile = active && about.length && membersOf(about[0])[0].side !== active.side;
  const values = { source: hostile && step !== "heal" ? active.name : null };
  const subject = ["unit", "targets", "target", "units"].map((name) => stepKey(step, name)).find(Boolean);
  if (subject) values[subject.name] = subject.kind === "units" ? about : about[0];
  stepForm(step, { ...values, ...more });
}
