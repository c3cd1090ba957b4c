// The turn order, and the buttons that move it on. Neighbours of one group share a row.
import { sideClass } from "./board-shapes.js";
import { conditionTags, healthBar } from "./card.js";
import { button, emblem, fill, flags, h, kbd, keyedList } from "./dom.js";
import { hand, onHand, select, shiftAim, touch, unitNamed } from "./hand.js";
import { act, view } from "./link.js";
import { addKey, regions, watchBattle } from "./shell.js";

const total = (units, key) => units.reduce((sum, unit) => sum + (unit[key] ?? 0), 0);

function rowsOf(units, apart) {
  const runs = [];
  for (const unit of units) {
    const last = runs.at(-1)?.[0];
    if (unit.group && last?.group === unit.group && last.acting === unit.acting && last.status === unit.status) runs.at(-1).push(unit);
    else runs.push([unit]);
  }
  return runs.map((run) => {
    const { name, group, side_index, members, acting, status, arrives, hidden, conditions } = run[0];
    const many = run.length > 1;
    return {
      first: name,
      name: many ? group : name,
      count: many ? `× ${run.length}` : members,
      health: status === "active" ? [total(run, "hp"), total(run, "max_hp")] : [],
      marks: { status, arrives, hidden, conditions: many ? {} : conditions },
      side_index,
      states: flags({
        acting,
        done: !acting && run.every((unit) => unit.done),
        picked: run.some((unit) => hand.picked.includes(unit.name) || hand.picked.includes(unit.group)),
        apart: apart && status !== "active",
      }),
    };
  });
}

function drawRow(row) {
  const tags = conditionTags(row.marks);
  const inside = [emblem(row.side_index), h("span.who", row.name), h("small", row.count), healthBar(...row.health), tags.length > 0 && h(".tags", tags)];
  const properties = { class: `${row.states} ${sideClass(row.side_index)}`, ariaLabel: row.name, ariaCurrent: row.states.includes("acting") ? "true" : null };
  return h("li", button(inside, (event) => touch(row.name, event.shiftKey), properties));
}

const [heading, list, controls] = [h("h2"), h("ol"), h(".controls")];
const update = keyedList(list, drawRow);
regions.order.append(heading, list, controls);

function drawList() {
  const named = new Map(view.units.map((unit) => [unit.name, unit]));
  const ordered = view.order.map((name) => named.get(name));
  const rest = view.units.filter((unit) => !ordered.includes(unit) && unit.status !== "disbanded");
  rest.sort((a, b) => (a.status !== "active") - (b.status !== "active") || a.side_index - b.side_index);
  update([...rowsOf(ordered, false), ...rowsOf(rest, true)]);
}

// A group's turn ends as one, unless one of it has been picked out.
const onward = () => (view.round ? act("next", { group: !hand.picked.includes(view.active) }) : act("start"));
const auto = (side) => () => act("auto", side ? { side } : {});

function drawControls() {
  heading.textContent = view.round ? `Round ${view.round}` : view.winner ? "After the fight" : "Setting up";
  const main = button([view.round ? "Next turn" : "Roll initiative", kbd("N")], onward, { class: view.winner && view.round ? "" : "primary" });
  fill(controls,
    view.winner && h("p.verdict", `The field is held by ${view.winner}.`),
    view.winner && view.round > 0 && button("End the fight", () => act("end"), { class: "primary" }),
    main,
    view.round > 0 && h(".pair",
      button(["Auto", kbd("A")], auto(false), { title: "The autopilot plays this turn", ariaLabel: "Autopilot: this turn" }),
      button(["Side", kbd("⇧A")], auto(true), { title: "The autopilot plays on while it is this side's turn", ariaLabel: "Autopilot: this side" })));
}

watchBattle(["units", "order"], drawList);
watchBattle(["round", "winner"], drawControls);
watchBattle(["active"], () => requestAnimationFrame(() => list.querySelector(".acting")?.scrollIntoView({ block: "nearest" })));
onHand(drawList);

function walk(by) {
  if (shiftAim(by)) return;
  const standing = [...new Set([...view.order, ...view.units.filter((unit) => unit.status === "active").map((unit) => unit.name)])];
  if (standing.length) select([standing.at((standing.indexOf(view.focus?.name) + by) % standing.length)]);
}

addKey("n", "Roll initiative, or next turn", onward);
addKey("N", "Next of the same group", () => act("next"));
addKey("a", "Autopilot plays this turn", auto(false));
addKey("A", "Autopilot plays this side", auto(true));
addKey(["j", "ArrowDown"], "The next unit, or target", () => walk(1));
addKey(["k", "ArrowUp"], "The one before", () => walk(-1));
