// The turn order. Neighbours of one group share a row.
import { sideClass } from "./board-shapes.js";
import { conditionTags, healthBar } from "./card.js";
import { button, emblem, flags, h, keyedList } from "./dom.js";
import { hand, onHand, select, shiftAim, touch } from "./hand.js";
import { view } from "./link.js";
import { addKey, regions, watchBattle } from "./shell.js";

const total = (units, key) => units.reduce((sum, unit) => sum + (unit[key] ?? 0), 0);
// Players get only a rough share for an enemy.
const healthOf = (run) => (run[0].hp == null && run[0].health ? [total(run, "health"), run.length] : [total(run, "hp"), total(run, "max_hp")]);

function rowsOf(units, apart) {
  const runs = [];
  for (const unit of units) {
    const last = runs.at(-1)?.[0];
    if (unit.group && last?.group === unit.group && last.acting === unit.acting && last.status === unit.status) runs.at(-1).push(unit);
    else runs.push([unit]);
  }
  return runs.map((run) => {
    const { name, group, side_index, members, max_members, acting, status, arrives, hidden, conditions } = run[0];
    const many = run.length > 1;
    return {
      first: name,
      name: many ? group : name,
      // A bare number here would be taken for its initiative.
      count: many ? `× ${run.length}` : members != null && `${members}/${max_members}`,
      health: status === "active" ? healthOf(run) : [],
      marks: { status, arrives, hidden, conditions: many ? {} : conditions },
      side_index,
      states: flags({
        acting,
        follows: (run[0].turn_of ?? name) !== name && status === "active",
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

const [heading, list] = [h("h2"), h("ol")];
const update = keyedList(list, drawRow);
regions.order.append(heading, list);

function drawList() {
  // Those who act in another's turn follow it.
  const companies = Map.groupBy(view.units.filter((unit) => unit.status === "active"), (unit) => unit.turn_of ?? unit.name);
  const ordered = view.order.flatMap((name) => companies.get(name)?.toSorted((a, b) => (b.name === name) - (a.name === name)) ?? []);
  const rest = view.units.filter((unit) => !ordered.includes(unit) && unit.status !== "disbanded");
  rest.sort((a, b) => (a.status !== "active") - (b.status !== "active") || a.side_index - b.side_index);
  update([...rowsOf(ordered, false), ...rowsOf(rest, true)]);
}

function drawHeading() {
  heading.textContent = view.round ? `Round ${view.round}` : view.winner ? "After the fight" : "Setting up";
}

watchBattle(["units", "order"], drawList);
watchBattle(["round", "winner"], drawHeading);
watchBattle(["active"], () => requestAnimationFrame(() => list.querySelector(".acting")?.scrollIntoView({ block: "nearest" })));
onHand(drawList);

function walk(by) {
  if (shiftAim(by)) return;
  const standing = [...new Set([...view.order, ...view.units.filter((unit) => unit.status === "active").map((unit) => unit.name)])];
  if (standing.length) select([standing.at((standing.indexOf(view.focus?.name) + by) % standing.length)]);
}

addKey(["j", "ArrowDown"], "The next unit, or target", () => walk(1));
addKey(["k", "ArrowUp"], "The one before", () => walk(-1));
