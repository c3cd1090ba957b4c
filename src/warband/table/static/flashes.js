// Hit points lost or won rise from a unit for a moment, so that the eye finds what a step has changed.
import { bounds } from "./board-shapes.js";
import { flags, h, signed } from "./dom.js";
import { board } from "./field.js";
import { view } from "./link.js";
import { regions, watchBattle } from "./shell.js";

let before = new Map();

function middleOf(unit) {
  if (unit.squares.length) {
    const { x, y, width, height } = bounds(unit.squares);
    return board.locate([x + width / 2, y + height / 2]);
  }
  const box = [...regions.stage.querySelectorAll(".tile, button.member")].findLast((tile) => tile.ariaLabel === unit.name)?.getBoundingClientRect();
  return box && [box.left + box.width / 2, box.top + box.height / 2];
}

function flash(changed) {
  const stage = regions.stage.getBoundingClientRect();
  const placed = changed.map(([unit, change]) => [middleOf(unit), change]).filter(([middle]) => middle);
  for (const [[x, y], change] of placed) {
    const style = `left:${x - stage.left}px;top:${y - stage.top}px`;
    const number = h(".flash", { class: flags({ healed: change > 0 }), style, "aria-hidden": "true", onanimationend: () => number.remove() }, signed(change));
    regions.stage.append(number);
  }
}

watchBattle(["units"], (changes) => {
  if ("battle" in changes) for (const number of regions.stage.querySelectorAll(".flash")) number.remove();
  const known = (unit) => !("battle" in changes) && unit.hp != null && before.get(unit.name) != null;
  const changed = view.units.filter(known).map((unit) => [unit, unit.hp - before.get(unit.name)]).filter(([, change]) => change);
  before = new Map(view.units.map((unit) => [unit.name, unit.hp]));
  if (changed.length) requestAnimationFrame(() => flash(changed));
});
