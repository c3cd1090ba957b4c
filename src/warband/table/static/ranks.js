// With no map, the sides face each other as cards. A group of like creatures is one card.
import { sideClass } from "./board-shapes.js";
import { body, conditionTags, healthBar, switches } from "./card.js";
import { button, emblem, flags, h, keyedList } from "./dom.js";
import { circumstances, hand, onHand, point, touch } from "./hand.js";
import { act, view } from "./link.js";
import { regions, watchBattle } from "./shell.js";

const ranks = h(".ranks", { ariaLabel: "Sides" });
regions.stage.append(ranks);

function states(name, units) {
  const sighted = hand.offer && [hand.aim, ...hand.targets];
  return flags({
    acting: units.some((unit) => unit.acting),
    picked: hand.picked.includes(name) || hand.targets.includes(name),
    aimed: sighted?.includes(name),
    lost: units.every((unit) => unit.status !== "active"),
  });
}

function member(unit) {
  const marks = Object.keys(unit.conditions);
  const inside = [h("span", unit.name.replace(`${unit.group} `, "#")), h("b", unit.status === "active" ? unit.hp : unit.status), healthBar(unit.hp ?? unit.health, unit.max_hp ?? 1), marks.length > 0 && h("small", marks.join(", "))];
  return button(inside, (event) => touch(unit.name, event.shiftKey), { class: `member ${states(unit.name, [unit])}`, ariaLabel: unit.name });
}

function tile(name, units) {
  const standing = units.filter((unit) => unit.status === "active");
  const unit = units.find((one) => one.card) ?? { ...units[0], card: { lines: [] } };
  const many = units.length > 1;
  const onclick = (event) => event.target.closest("button:not(.name)") || touch(name, event.shiftKey);
  const pointing = { onpointerenter: () => hand.offer && point(hand.offer, name), onpointerleave: () => point(null) };
  const facts = standing.length ? switches(unit.card, (fact, on) => act("set", { unit: name, [fact]: on })) : [];
  const said = leads(units) ? circumstances(view.focus.offers) : [];
  const tags = [conditionTags(many ? { ...unit, conditions: {}, status: unit.status === "waiting" ? "waiting" : "active" } : unit), facts, said];
  const armour = unit.card.lines.find(([label]) => label === "AC");
  const attacks = unit.card.lines.filter(([, value]) => /, \d*d\d/.test(value)).slice(0, 2);
  return h("article.tile", { class: `${states(name, units)} ${flags({ slim: !many && (unit.hp ?? unit.health) == null })}`, onclick, ariaLabel: name, ...pointing },
    h("header", h("button.name", name), many && h("span.muted", `${standing.length} of ${units.length}`), armour && h("span.shield", { title: armour[2] || "Armour class" }, `AC ${armour[1]}`)),
    many ? h(".hp-grid", units.map(member)) : body(unit, unit.card),
    h("footer", h("span.muted", attacks.map(([label, value]) => `${label} ${value}`).join(" · ")), h(".tags", tags)));
}

const examples = ["pc Mira, Oswin", "7 goblins ac13 hp3 d6", "squad of 12 orcs"].map((line) => h("code", line));
const empty = h(".blank", h("h2", "An empty field"), h("p", "Type a line below, press Add, or drop a stat block here."), examples);
const fillers = new Map();
const drawSides = keyedList(ranks, ({ index, side }) => {
  if (side == null) return empty;
  const tiles = h(".tiles");
  fillers.set(index, keyedList(tiles, ({ name, units }) => tile(name, units)));
  return h("section.rank", { class: sideClass(index) }, h("h2", emblem(index), side), tiles);
});

const leads = (units) => units.some((unit) => unit.name === view.active && unit.name === view.focus?.name);

// All that a tile is drawn from, so that only those that have changed are drawn again.
function tileOf([group, units]) {
  const name = units.length > 1 ? group : units[0].name;
  const marks = [states(name, units), units.map((unit) => states(unit.name, [unit]))];
  return { name, units, marks, said: leads(units) && [hand.said, view.focus.offers.map((offer) => offer.ask)] };
}

function draw() {
  ranks.hidden = view.setup.terrain?.length > 0;
  if (ranks.hidden) return drawSides([]);
  const present = view.units.filter((unit) => unit.status !== "disbanded");
  const sides = [...Map.groupBy(present, (unit) => unit.side_index)].sort(([a], [b]) => a - b);
  drawSides(sides.length ? sides.map(([index, [{ side }]]) => ({ index, side })) : [{}]);
  for (const [index, units] of sides) fillers.get(index)([...Map.groupBy(units, (unit) => unit.group ?? unit.name)].map(tileOf));
}

watchBattle(["units", "setup", "focus"], draw);
watchBattle(["active"], () => requestAnimationFrame(() => ranks.querySelector(".tile.acting")?.scrollIntoView({ block: "nearest" })));
onHand(draw);
