// Name plates. They keep their size at any zoom, and give way to one another when there is no room.
import { clamp, emblem, key, set, sideClass, svg } from "./board-shapes.js";
import { conditionsOf, drawHealth } from "./board-units.js";

const HEIGHT = 20;
const LONGEST_NAME = 24;
// Pixels a square from which lone creatures have plates, and from which each of a group has its own.
const NEAR = 20;
const ROOMY = 72;
// Below this a plate is far larger than a unit, so it may cover one only while it is pointed at.
const TINY = 18;

export function describe(unit, full) {
  const letters = [...unit.name];
  const name = full || letters.length <= LONGEST_NAME ? unit.name : `${letters.slice(0, LONGEST_NAME - 1).join("")}…`;
  const count = unit.members == null ? [] : [unit.max_members ? `${unit.members}/${unit.max_members}` : unit.members];
  const riders = (unit.riders ?? []).map((rider) => `with ${rider}`);
  const states = ["hidden", "down"].filter((state) => unit[state]);
  return [name, ...count, ...(full ? [...riders, ...conditionsOf(unit), ...states] : [])].join(" · ");
}

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// The middle, or for a ring or an L the square nearest to it.
function heart({ squares, area }) {
  const offCentre = ([x, y]) => Math.hypot(x + 0.5 - area.width / 2, y + 0.5 - area.height / 2);
  const nearest = squares.reduce((best, square) => (offCentre(square) < offCentre(best) ? square : best));
  return offCentre(nearest) < 0.8 ? [area.width / 2, area.height / 2] : [nearest[0] + 0.5, nearest[1] + 0.5];
}

// A group shares one plate, on its topmost member, unless a member is singled out.
function gather(pieces, singledOut) {
  const groups = new Map();
  const alone = [];
  for (const piece of pieces) {
    const { group, down } = piece.unit;
    if (!group || down || piece.mass || singledOut(piece.unit)) alone.push(piece);
    else groups.set(group, [...(groups.get(group) ?? []), piece]);
  }
  const shared = [...groups].map(([group, members]) => {
    const top = members.reduce((a, b) => (key([b.area.x, b.area.y]) < key([a.area.x, a.area.y]) ? b : a));
    if (members.length === 1) return top;
    const active = members.some(({ unit }) => unit.active);
    const unit = { name: `${group} ×${members.length}`, side_index: top.unit.side_index, active };
    return { ...top, unit, several: true };
  });
  return [...alone, ...shared];
}

export function createLabels(parent) {
  const layer = svg("g", {}, parent);
  const ruler = document.createElement("canvas").getContext("2d");
  let plates = new Map();

  function plateFor({ unit, mass }, full) {
    const text = describe(unit, full);
    const health = mass ? unit.health : null;
    const look = JSON.stringify([unit.name, text, health, unit.side_index]);
    if (plates.has(look)) return plates.get(look);
    ruler.font = `600 12px ${getComputedStyle(layer).fontFamily}`;
    const width = Math.ceil(ruler.measureText(text).width) + 26;
    const group = svg("g", { "data-plate": unit.name });
    svg("rect", { width, height: HEIGHT, rx: 6 }, group);
    svg("path", { d: emblem(unit.side_index, 10, HEIGHT / 2, 4), class: "b-emblem" }, group);
    svg("text", { x: 19, y: health == null ? 10 : 8.5 }, group).textContent = text;
    if (health != null) drawHealth(group, health, 19, HEIGHT - 4.5, width - 26, 2.5);
    return { look, group, width };
  }

  let magnified;

  function draw(pieces, [columns, rows], pixels, hovered) {
    // A page can make its plates larger or smaller with --plate-size.
    magnified ??= Number(getComputedStyle(layer).getPropertyValue("--plate-size")) || 1;
    const scale = pixels / magnified;
    const rank = ({ unit, mass, several }) =>
      [true, !unit.down, !unit.down && (mass || several), unit.selected, unit.active, unit.name === hovered]
        .findLastIndex(Boolean);
    const wanted = gather(pieces, (unit) => scale >= ROOMY || unit.selected || unit.name === hovered)
      .filter((piece) => rank(piece) >= (scale >= NEAR ? 1 : 2))
      .sort((a, b) => rank(b) - rank(a));
    const bodies = pieces.filter(({ unit }) => !unit.down).map(({ area }) => ({
      x: area.x * scale, y: area.y * scale, width: area.width * scale, height: area.height * scale,
    }));
    const kept = new Map();
    const taken = [];
    for (const piece of wanted) {
      const { unit, area, mass } = piece;
      const plate = plateFor(piece, unit.name === hovered);
      const { width } = plate;
      kept.set(plate.look, plate);
      const spot = (x, y) => {
        return { x: clamp((area.x + x) * scale - width / 2, 0, columns * scale - width), y, width, height: HEIGHT };
      };
      const outside = [area.y * scale - HEIGHT - 3, (area.y + area.height) * scale + 3]
        .filter((y) => y > -HEIGHT / 2 && y < rows * scale - HEIGHT / 2)
        .flatMap((y) => [0, -1, 1].map((shift) => spot(area.width / 2 + (shift * Math.abs(width / scale - area.width)) / 2 + shift * 0.1, y)));
      const [x, y] = heart(piece);
      const onTop = mass && area.height * scale > 1.5 * HEIGHT ? [spot(x, (area.y + y) * scale - HEIGHT / 2)] : [];
      // Beside the unit where that hides nobody. In a press, a mass wears its own name.
      const level = (area.y + area.height / 2) * scale - HEIGHT / 2;
      const flanks = [-(width / 2 + 4) / scale, area.width + (width / 2 + 4) / scale].map((x) => spot(x, level));
      const clear = [...outside, ...flanks].filter((place) => !bodies.some((body) => overlap(place, body)));
      const covering = [...onTop, ...(rank(piece) > 2 ? outside : [])];
      const places = scale >= TINY || unit.name === hovered || (unit.active && scale >= TINY / 2) ? [...clear, ...covering] : clear;
      const place = places.find((one) => !taken.some((other) => overlap(one, other)));
      if (!place) {
        plate.group.remove();
        continue;
      }
      taken.push(place);
      const state = unit.active ? "b-active" : unit.selected ? "b-selected" : "";
      set(plate.group, {
        class: `b-plate ${sideClass(unit.side_index)} ${state}`,
        transform: `scale(${magnified}) translate(${Math.round(place.x)} ${Math.round(place.y)})`,
      });
      if (!plate.group.parentNode) layer.append(plate.group);
    }
    for (const [look, { group }] of plates) if (!kept.has(look)) group.remove();
    plates = kept;
  }

  return { draw, layer };
}
