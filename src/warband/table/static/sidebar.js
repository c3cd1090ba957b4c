// Beside the board: the card of the selected or active unit, what it can do, and the log.
import { OFFER_KEYS, drawActions } from "./actions.js";
import { drawCard, toggle } from "./card.js";
import { button, dialog, fill, h, iconButton, kbd, titled } from "./dom.js";
import { fields, formDialog, suggestions } from "./form.js";
import { choose, confirm, fellows, formOnPicked, groupOf, hand, hold, names, offerForm, onHand, perform, point, select, stepKey, unitNamed } from "./hand.js";
import { act, request, view } from "./link.js";
import { createLog } from "./log.js";
import { aimArea, reshape } from "./maptools.js";
import { addKey, onEscape, regions, watchBattle } from "./shell.js";

const focus = h(".focus");
const log = createLog(() => view.system.rules, () => request("earlier"));
regions.side.append(focus, log.element);
let unfolded = false;

const FIRST_FACTS = ["name", "side", "leader", "status", "hp", "max_hp", "members", "ac", "speed", "arrives", "hidden", "revealed"];

async function edit() {
  const unit = view.focus?.name;
  const values = unit && (await request("facts", { unit }));
  if (!values) return;
  const keys = view.system.steps.set.keys.filter(({ name }) => !["unit", "count", "at"].includes(name) && (name !== "members" || values.members != null));
  const form = fields(keys, values, names(), FIRST_FACTS);
  const submit = (close) => {
    const changed = form.changed();
    if (!Object.keys(changed).length) return close();
    act("set", { unit, ...changed }, () => (close(), changed.name && select([changed.name])));
  };
  const remove = button("Remove from the battle", () => act("remove", { unit }, () => box.close()), { class: "danger" });
  const box = formDialog(`Edit ${unit}`, [suggestions(names()), form.element], "Save", submit, remove);
}

// These have controls of their own.
const ELSEWHERE = ["start", "next", "add", "set", "map", "paint", "setup"];
const KINDS = { gm: "The GM's steps", unit: "A unit's actions", camp: "Between fights" };

function everyStep() {
  const steps = Object.entries(view.system.steps).filter(([name]) => !ELSEWHERE.includes(name));
  const section = ([who, title]) => {
    const open = ([name, step]) => button(titled(name), () => (box.close(), formOnPicked(name)), { title: step.help });
    const buttons = steps.filter(([, step]) => step.who === who).map(open);
    return buttons.length > 0 && [h("h3", title), h(".buttons", buttons)];
  };
  const box = dialog("Every step", h(".content", Object.entries(KINDS).map(section)));
}

const onCard = (run) => () => (view.focus ? run(unitNamed(view.focus.name)) : undefined);
const TOOLS = [
  ["Damage", "d", () => formOnPicked("damage")],
  ["Heal", "h", () => formOnPicked("heal")],
  ["Effect", "c", () => formOnPicked("effect")],
  ["Area", "b", () => (view.setup.terrain?.length ? aimArea() : formOnPicked("area"))],
  ["Edit", "i", edit],
  ["More", ".", everyStep],
];
const giveTurn = onCard((unit) => act("turn", { unit: hand.picked[0] ?? unit.name }));

function circumstances(offers) {
  const asked = new Set(offers.flatMap((offer) => (offer.pick === "target" ? offer.ask.filter((name) => stepKey(offer.step, name)?.kind === "bool") : [])));
  const flip = (name) => hold({ said: { ...hand.said, [name]: !hand.said[name] } });
  return [...asked].map((name) => toggle(name, hand.said[name], () => flip(name)));
}

function draw() {
  const unit = view.focus && unitNamed(view.focus.name);
  if (!unit) {
    const advice = view.units.length ? "Click a unit to see its card." : "Add some units to begin.";
    return fill(focus, h("p.blank", advice));
  }
  const { card, notes, offers, selected } = view.focus;
  const together = fellows();
  const drawn = drawCard(unit, card, {
    title: together.length ? `${unit.group} × ${together.length}` : unit.name,
    notes,
    corner: selected && iconButton("close", "Back to the active unit", () => select([])),
    onSwitch: (name, on) => act("set", { unit: together[0]?.group ?? unit.name, [name]: on }),
    onEnd: (condition) => act("effect", { target: unit.name, condition, value: 0 }),
  });
  const tools = TOOLS.map(([label, key, run]) => button(label, run, { title: `${label} (${key})` }));
  const shapeable = unit.kind !== "character" && unit.squares.length > 0;
  const turn = h(".turn",
    h("b", card.turn),
    !unit.acting && unit.status === "active" && view.round > 0 && button(["Give it the turn", kbd("G")], giveTurn),
    unit.acting && circumstances(offers),
    shapeable && button("Reshape", () => reshape(unit), { title: "Square by square (s)" }));
  const aim = (offer, target) => perform(offer, { target });
  const onUnfold = (open) => (unfolded = open);
  const actions = drawActions(offers, { choose, aim, options: offerForm, point, groupOf, chosen: hand.offer, unfolded, onUnfold });
  fill(focus, drawn, h(".gm-tools", tools), turn, actions);
}

watchBattle(["focus", "units"], draw);
watchBattle(["log"], () => log.update(view.log));
onHand(draw);

OFFER_KEYS.forEach((key, index) =>
  addKey(key, null, () => void (view.focus?.offers[index] && choose(view.focus.offers[index]))));
addKey("Enter", null, (event) => (event.target.closest("button:not(.name), summary, a, .board") ? false : confirm()));
for (const [label, key, run] of TOOLS) addKey(key, { Effect: "Condition or effect", Area: "Blast an area", More: "Every other step" }[label] ?? label, run);
addKey("g", "Give the selected unit the turn", giveTurn);
addKey("s", "Reshape a squad or troop", onCard((unit) => void (unit.kind !== "character" && unit.squares.length && reshape(unit))));
onEscape(20, () => Boolean(hand.offer || hand.tool) && (hold({ offer: null, tool: null, targets: [] }), true));
onEscape(40, () => hand.picked.length > 0 && (select([]), true));
