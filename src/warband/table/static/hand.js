// What the GM has in hand: the selected units, and the action being aimed. It lives in this page alone.
import { legalTargets } from "./actions.js";
import { toggle } from "./card.js";
import { h, titled } from "./dom.js";
import { fields, formDialog, suggestions } from "./form.js";
import { act, send, view, watch } from "./link.js";

// `aim` is the target that Enter would take. `tool` is a map tool: {mode, hint, gesture(g), marks, buttons}.
// `said` holds switches such as flanking and cover. `spot` is the `to` or `origin` that a finger has pointed at.
export const hand = { picked: [], offer: null, aim: null, spot: null, targets: [], tool: null, said: {} };
const listeners = [];
const pointers = [];

// A finger cannot hover, so its first tap aims and its second one acts.
export const byTouch = () => matchMedia("(pointer: coarse)").matches;

export const onHand = (draw) => listeners.push(draw);

export function hold(changes) {
  Object.assign(hand, changes);
  for (const draw of listeners) draw();
}

// `listener(offer, target)` hears of the action and the target under the pointer, and of null when there is none.
export const onPoint = (listener) => pointers.push(listener);
export const point = (offer, target) => pointers.forEach((listener) => listener(offer, target));

// `listener({unit, corner})` hears of what the pointer or the cursor is over on the board, whatever is in hand.
const lookers = [];
export const onOver = (listener) => lookers.push(listener);
export const over = (place) => lookers.forEach((listener) => listener(place));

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
  if (offer?.pick === "target" && byTouch() && hand.aim !== name) hold({ aim: name });
  else if (offer?.pick === "target") perform(offer, { target: name });
  else if (offer?.pick === "targets") hold({ targets: toggled(targets) });
  else select(adding ? toggled(picked) : [name]);
}

// Those who act with this unit: its group's, unless it was picked out by itself.
export function fellows(name) {
  const unit = unitNamed(name);
  if (!unit?.group || !unit.acting || hand.picked.includes(unit.name)) return [];
  const acting = view.units.filter((other) => other.group === unit.group && other.acting);
  return acting.length > 1 ? acting : [];
}

export const groupOf = (offer, name) => (stepKey(offer.step, "target")?.kind === "units" ? unitNamed(name)?.group : null);

export function keysFor(offer) {
  const together = offer.pick !== "to" && offer.pick !== "origin" && fellows(offer.keys.unit)[0];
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

// The legal targets, then the others.
const candidates = (offer) => [...new Set([...legalTargets(offer, groupOf), ...offer.targets.map(([name]) => name)])];

export function choose(offer) {
  // Enter must not press whichever button was clicked last.
  document.activeElement.blur();
  if (offer === hand.offer) confirm();
  else if (!offer.pick) perform(offer);
  else if (offer.pick === "target" && offer.targets.length === 1 && offer.targets[0][0] === view.focus.name) {
    perform(offer, { target: membersOf(hand.picked[0]).length > 1 ? hand.picked[0] : view.focus.name });
  } else {
    hold({ offer, aim: candidates(offer)[0], spot: null, targets: [], tool: null });
    if (offer.pick === "target" && hand.aim) point(offer, hand.aim);
  }
}

// Moves the aim on to another target. False if nothing is being aimed at one.
export function shiftAim(by) {
  const all = hand.offer?.pick.startsWith("target") ? candidates(hand.offer) : [];
  if (!all.length) return false;
  hold({ aim: all.at((all.indexOf(hand.aim) + by) % all.length) });
  point(hand.offer, hand.aim);
  return true;
}

// Enter, while aiming: the target in the sights, or those that have been picked.
export function confirm() {
  const { offer, aim, targets } = hand;
  if (offer?.pick === "targets") perform(offer, { targets: targets.length ? targets : [aim] });
  else if (offer?.pick === "target") perform(offer, { target: aim });
  else if (offer && hand.spot) perform(offer, hand.spot);
  else return false;
}

export function letGo() {
  hold({ offer: null, tool: null, targets: [] });
  point(null);
}

// Switches, such as flanking and cover, for this turn's attacks. One that has grades goes through them.
export function circumstances(offers) {
  const keys = offers.filter((offer) => offer.pick === "target").flatMap((offer) => offer.ask.map((name) => stepKey(offer.step, name)));
  const switched = new Map(keys.filter((key) => key?.kind === "bool" || key?.choices.length).map((key) => [key.name, key]));
  return [...switched.values()].map(({ name, choices, help }) => {
    const [grades, now] = [choices.length ? choices.filter((grade) => grade !== "none") : [true], hand.said[name]];
    const onward = () => hold({ said: { ...hand.said, [name]: grades[grades.indexOf(now) + 1] } });
    return toggle(choices.length && now ? `${now} ${name}` : name, now, onward, help);
  });
}

export const offerForm = (offer) =>
  stepForm(offer.step, { ...keysFor(offer), ...(offer.pick === "target" && { target: offer.targets[0]?.[0] }) }, offer.label);

const MODIFIER = { name: "modifier", label: "Roll modifier", kind: "int", choices: [], help: "Your modifier to its check or attack." };

export function stepForm(step, values = {}, title = titled(step)) {
  const { keys, modifies, help } = view.system.steps[step];
  const plural = keys.some((key) => key.name === "targets" && key.kind === "units") && stepKey(step, "target")?.kind === "units";
  const asked = [...keys.filter((key) => !(plural && key.name === "target") && key.name !== "fit"), ...(modifies.length ? [MODIFIER] : [])];
  const form = fields(asked, values, names());
  const submit = (close) => act(step, form.read(), close);
  const box = formDialog(title, [suggestions(names()), form.element], title.split(":")[0], submit);
  box.querySelector(".content").prepend(h("p.muted", help));
  box.querySelector(".is-amount input, .is-name input")?.focus();
}

// A step's form, about the selected units.
export function formOnPicked(step, more = {}, named = hand.picked) {
  const about = named.length ? named : view.focus ? [view.focus.name] : [];
  const active = unitNamed(view.active);
  const hostile = active && about.length && membersOf(about[0])[0].side !== active.side;
  const values = { source: hostile && step !== "heal" ? active.name : null };
  const subject = ["unit", "targets", "target", "units"].map((name) => stepKey(step, name)).find(Boolean);
  if (subject) values[subject.name] = subject.kind === "units" ? about : about[0];
  stepForm(step, { ...values, ...more });
}
