// Beside the board: the card of the selected or active unit, what it can do, and the log.
import { OFFER_KEYS, drawActions } from "./actions.js";
import { sideClass } from "./board-shapes.js";
import { body, drawCard } from "./card.js";
import { button, dialog, fill, h, iconButton, kbd, titled } from "./dom.js";
import { fields, formDialog, suggestions } from "./form.js";
import { choose, circumstances, confirm, fellows, formOnPicked, groupOf, hand, letGo, names, offerForm, onHand, perform, point, select, touch, unitNamed } from "./hand.js";
import { act, request, view } from "./link.js";
import { createLog } from "./log.js";
import { aimArea, reshape } from "./maptools.js";
import { addKey, onEscape, press, regions, watchBattle } from "./shell.js";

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
const giveTurn = onCard((unit) => act(view.focus.turn_step, { unit: hand.picked.length ? hand.picked : unit.name }));

const setFact = (fact) => onCard((unit) => act("set", { unit: hand.picked.length ? hand.picked : unit.name, ...fact(unit) }));
const switchHidden = setFact((unit) => ({ hidden: !unit.hidden }));
const switchDown = setFact((unit) => ({ status: unit.status === "active" ? "down" : "active" }));

// The squad or troop that this unit is, or stands in.
function massOf(unit) {
  const mass = view.units.find((other) => other.riders.includes(unit.name)) ?? unit;
  return mass.kind !== "character" && mass.squares.length > 0 && mass;
}

function corner(unit, selected) {
  return [
    massOf(unit) && iconButton("shape", "Reshape", () => reshape(massOf(unit)), { title: "Reshape it square by square (s)" }),
    iconButton(unit.hidden ? "unseen" : "seen", unit.hidden ? "Show to the players" : "Hide from the players", switchHidden),
    unit.kind === "character" && iconButton("skull", unit.status === "active" ? "It is down" : "It is up again", switchDown),
    selected && iconButton("close", "Back to the active unit", () => select([])),
  ];
}

// What a GM does before a fight and after it: a label, its key, and what it is for.
const BEFORE = [
  ["Add units", "+", "Bundled, by a form, or from a stat block"],
  ["Map", "m", "A grid, walls, or your own picture"],
  ["Who rolls", "o", "Warband, or real dice"],
  ["Seats and modules", ",", "And the battle's name, and export"],
];
const AFTER = [
  ["The roster", "C", "Carry wounds and losses into the next fight"],
  ["Print sheets", "p", "The units as they stand now"],
  ["Add units", "+", "Another wave, on the same field"],
  ["Another battle", "O", "This one is saved"],
];

function outOfPlay() {
  const [title, items] = view.winner ? ["The fight is over", AFTER] : ["Getting ready", BEFORE];
  const item = ([label, key, about]) => h("li", button([h("b", label), kbd(key.replace(/[A-Z]/, "⇧$&").toUpperCase()), h("small.muted", about)], () => press(key)));
  return h("section.ready", { ariaLabel: title }, h("h2", title), h("ul", items.map(item)),
    view.units.length > 0 && h("p.muted", "Click a unit to see its card, and to edit it."));
}

// One who shares the turn, such as a leader's troop.
function companion([name, card]) {
  const unit = unitNamed(name);
  const [health, members] = body(unit, card);
  health?.prepend?.(h("b", name));
  return button([health || h("b", name), members], () => select([name]), { class: `company ${sideClass(unit.side_index)}`, ariaLabel: `Card of ${name}` });
}

function draw() {
  const unit = view.focus && unitNamed(view.focus.name);
  if (!unit) return fill(focus, view.round ? h("p.blank", "Click a unit to see its card.") : outOfPlay());
  const { card, company, notes, offers, selected } = view.focus;
  const together = fellows(unit.name);
  const grid = together.map((one) => [one.name.replace(`${one.group} `, "#"), one.hp, one.max_hp]);
  const drawn = drawCard(grid.length ? { ...unit, hp: null } : unit, grid.length ? { ...card, grid } : card, {
    title: together.length ? `${unit.group} × ${together.length}` : unit.name,
    notes,
    corner: corner(unit, selected),
    onSwitch: (name, on) => act("set", { unit: together[0]?.group ?? unit.name, [name]: on }),
    onEnd: (condition) => act("effect", { target: unit.name, condition, value: 0 }),
  });
  const tools = TOOLS.map(([label, key, run]) => button(label, run, { title: `${label} (${key})` }));
  const turn = h(".turn",
    h("b", card.turn),
    (!unit.acting || hand.picked.length > 1) && unit.status === "active" && view.round > 0 && button([hand.picked.length > 1 ? "Give them the turn" : "Give it the turn", kbd("G")], giveTurn),
    h(".circumstances", circumstances(offers.filter((offer) => unitNamed(offer.keys.unit)?.acting))));
  const aim = (offer, target) => perform(offer, { target });
  const onUnfold = (open) => (unfolded = open);
  const actions = drawActions(offers, { choose, aim, options: offerForm, point, groupOf, chosen: hand.offer, sighted: hand.aim, unfolded, onUnfold });
  fill(focus, drawn, company.map(companion), h(".gm-tools", tools), turn, actions);
}

watchBattle(["focus", "units", "round", "winner"], draw);
watchBattle(["log"], () => log.update(view.log));
onHand(draw);

OFFER_KEYS.forEach((key, index) =>
  addKey(key, null, () => void (view.focus?.offers[index] && choose(view.focus.offers[index]))));
addKey("Enter", null, (event) => (event.target.closest("button:not(.name), summary, a, .board") ? false : confirm()));
for (const [label, key, run] of TOOLS) addKey(key, { Effect: "Condition or effect", Area: "Blast an area", More: "Every other step" }[label] ?? label, run);
addKey(" ", null, () => hand.offer?.pick === "targets" && touch(hand.aim));
addKey("x", "All the actions, to Tab through", () => {
  unfolded = true;
  draw();
  (focus.querySelector(".actions .aside .name") ?? focus.querySelector(".actions .name"))?.focus();
});
addKey("z", "Down, or up again", switchDown);
addKey("H", "Hide or show", switchHidden);
addKey("g", "Give the turn to the selected", giveTurn);
addKey("s", "Reshape a squad or troop", onCard((unit) => void (massOf(unit) && reshape(massOf(unit)))));
onEscape(20, () => Boolean(hand.offer || hand.tool) && (letGo(), true));
onEscape(40, () => hand.picked.length > 0 && (select([]), true));
