// Units: a token for one creature, an outlined mass with pips for many.
import { block, bounds, emblem, key, outline, set, shifted, sideClass, star, svg } from "./board-shapes.js";

// "Goblin 12" is G12, "Captain Ilsa" is CI and "Ogre" is Og.
function initials(name) {
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [name];
  const [first, last] = [[...words[0]], words.at(-1)];
  if (words.length === 1) return first.slice(0, 2).join("");
  return first[0].toUpperCase() + (/^\d+$/.test(last) ? last.slice(-3) : [...last][0].toUpperCase());
}

export function conditionsOf({ conditions }) {
  if (Array.isArray(conditions)) return conditions;
  return Object.entries(conditions ?? {}).map(([name, value]) => (value > 1 ? `${name} ${value}` : name));
}

// Browsers set tiny type badly, so it is set at 10 px and scaled.
function letters(parent, text, x, y, height, name) {
  const transform = `translate(${x} ${y}) scale(${height / 10})`;
  svg("text", { transform, "font-size": 10, class: name }, parent).textContent = text;
}

export function drawHealth(parent, health, x, y, width, height) {
  const state = health <= 0.25 ? "b-dying" : health <= 0.5 ? "b-hurt" : "";
  const bar = { x, y, height, rx: height / 2 };
  svg("rect", { ...bar, width, class: "b-track" }, parent);
  svg("rect", { ...bar, width: width * Math.max(0, Math.min(1, health)), class: `b-health ${state}` }, parent);
}

export function drawBadge(parent, letter, x, y, name = "") {
  const badge = svg("g", { class: `b-badge ${name}` }, parent);
  svg("circle", { cx: x, cy: y, r: 0.19 }, badge);
  letters(badge, letter, x, y, 0.27);
}

function drawToken(parent, name, sideIndex, x, y, across) {
  const text = initials(name);
  svg("path", { d: emblem(sideIndex, x, y, across * 0.44), class: "b-token" }, parent);
  letters(parent, text, x, y, across * (text.length > 2 ? 0.35 : 0.45), "b-initials");
}

// Ranks and files for `count` pips in a box, the last rank centred.
function formation(count, left, top, width, height) {
  const files = Math.min(count, Math.ceil(Math.sqrt((count * width) / height)));
  const ranks = Math.ceil(count / files);
  return Array.from({ length: count }, (_, i) => {
    const rank = Math.floor(i / files);
    const indent = (files - Math.min(files, count - rank * files)) / 2;
    return [left + (width * ((i % files) + indent + 0.5)) / files, top + (height * (rank + 0.5)) / ranks];
  });
}

// A block is one formation. Any other shape shares its members out among its squares.
function drawPips(parent, unit, squares) {
  const members = unit.members ?? squares.length;
  const count = Math.min(16 * squares.length, Math.max(members, unit.max_members ?? 0));
  const { width, height } = bounds(squares);
  const before = (i) => Math.round((i * count) / squares.length);
  const inset = unit.members == null ? 0 : 0.12;
  const places = width * height === squares.length
    ? formation(count, inset, inset, width - 2 * inset, height - 2 * inset)
    : squares.flatMap(([x, y], i) => formation(before(i + 1) - before(i), x + 0.06, y + 0.06, 0.88, 0.88));
  const radius = 0.2 * Math.min(1, Math.sqrt(squares.length / count));
  const pips = places.map((place) => emblem(unit.side_index, ...place, radius));
  svg("path", { d: pips.slice(0, members).join(""), class: "b-pips" }, parent);
  svg("path", { d: pips.slice(members).join(""), class: "b-fallen" }, parent);
}

function drawBody(group, { unit, squares, area, mass }) {
  const { width, height } = area;
  const d = mass ? outline(squares, 0.07, 0.3) : emblem(unit.side_index, width / 2, height / 2, width * 0.44);
  group.replaceChildren();
  svg("path", { d, class: "b-shadow", transform: "translate(.03 .09)" }, group);
  svg("path", { d, class: "b-halo" }, group);
  svg("path", { d, class: "b-gap" }, group);
  if (mass) {
    svg("path", { d, class: "b-mass" }, group);
    const segments = shifted(unit.segments ?? [], -area.x, -area.y).map((at) => outline(block(at, 2), 0.16, 0.2));
    if (segments.length) svg("path", { d: segments.join(""), class: "b-segments" }, group);
    drawPips(group, unit.segments ? { side_index: unit.side_index } : unit, squares);
  } else {
    drawToken(group, unit.name, unit.side_index, width / 2, height / 2, width);
    const wounded = unit.health > 0 && unit.health < 1;
    if (wounded) drawHealth(group, unit.health, width * 0.1, height - 0.15, width * 0.8, 0.14);
  }
  for (const [name, [x, y], across] of seats(unit, squares)) {
    const rider = svg("g", { class: "b-rider" }, group);
    drawToken(rider, name, unit.side_index, x + across / 2, y + 1 - across / 2, across);
  }
  if (unit.down) {
    const [x, y] = [width - 0.15, height - 0.15];
    svg("path", { d: `M.15 .15L${x} ${y}M${x} .15L.15 ${y}`, class: "b-cross" }, group);
  }
  if (unit.commander) svg("path", { d: star(squares[0][0] + 0.12, 0.12, 0.26), class: "b-star" }, group);
  const right = squares.findLast(([, y]) => y === 0)[0] + 0.9;
  const conditions = conditionsOf(unit);
  const marks = conditions.length > 3 ? [...conditions.slice(0, 2), "+"] : conditions;
  marks.forEach((condition, i) => drawBadge(group, ([...condition][0] ?? "").toUpperCase(), right, 0.12 + i * 0.33));
  // The style sheet shows these two only on a unit that is in the radius, or caught.
  drawBadge(group, "✓", squares[0][0] + 0.1, unit.commander ? 0.55 : 0.12, "b-pennant");
  drawBadge(group, "!", squares[0][0] + 0.1, 0.12, "b-alert");
}

// Where each rider is drawn: [name, square, width]. On a unit with no square to spare it is small.
function seats({ riders }, squares) {
  const across = squares.length > (riders?.length ?? 0) ? 1 : 0.55;
  return (riders ?? []).map((name, i) => [name, squares[i % squares.length], across]);
}

export function createUnits(parent) {
  const [fallen, standing] = [svg("g", {}, parent), svg("g", {}, parent)];
  let pieces = new Map();
  let occupants = new Map();

  function place(unit) {
    const piece = pieces.get(unit.name) ?? { group: svg("g", { "data-unit": unit.name }) };
    const area = bounds(unit.squares);
    const squares = shifted(unit.squares, -area.x, -area.y).sort((a, b) => key(a) - key(b));
    const many = unit.kind === "squad" || unit.kind === "troop";
    const mass = many || area.width !== area.height || squares.length !== area.width ** 2;
    Object.assign(piece, { unit, area, squares, mass });
    const look = JSON.stringify([
      [squares, mass, unit.side_index, unit.members, unit.max_members, !mass && unit.health, unit.down],
      [unit.conditions, unit.commander, unit.riders, shifted(unit.segments ?? [], -area.x, -area.y)],
    ]);
    if (look !== piece.look) drawBody(piece.group, piece);
    piece.look = look;
    piece.group.style.transform = `translate(${area.x}px, ${area.y}px)`;
    const layer = unit.down ? fallen : standing;
    if (piece.group.parentNode !== layer) layer.append(piece.group);
    return piece;
  }

  function draw(units) {
    const placed = new Map(units.filter((unit) => unit.squares?.length).map((unit) => [unit.name, place(unit)]));
    for (const [name, { group }] of pieces) if (!placed.has(name)) group.remove();
    pieces = placed;
    // On a shared square the pointer finds the active unit first and the fallen last.
    const rank = ({ unit }) => (unit.down ? 0 : unit.active ? 2 : 1);
    const ranked = [...pieces.values()].sort((a, b) => rank(a) - rank(b));
    occupants = new Map(ranked.flatMap((piece) => piece.unit.squares.map((square) => [key(square), piece])));
  }

  const named = (names) => {
    const wanted = new Set(names);
    return ({ unit }) => wanted.has(unit.name) || unit.riders?.some((rider) => wanted.has(rider));
  };

  function mark({ radius, area }) {
    const [commanded, caught] = [named(radius?.units), named(area?.units)];
    for (const piece of pieces.values()) {
      const { active, selected, hidden, down, side_index } = piece.unit;
      const states = { active, selected, hidden, down, commanded: commanded(piece), caught: caught(piece) };
      const classes = Object.keys(states).filter((state) => states[state]).map((state) => `b-${state}`);
      set(piece.group, { class: ["b-unit", sideClass(side_index), ...classes].join(" ") });
    }
  }

  // Corner brackets round each of these units.
  function sights(names) {
    const brackets = ({ area }) => {
      const corners = block([0, 0], 2).map(([i, j]) => {
        const [dx, dy] = [1 - 2 * i, 1 - 2 * j];
        const [x, y] = [area.x + i * area.width - dx * 0.1, area.y + j * area.height - dy * 0.1];
        return `M${x + dx * 0.35} ${y}H${x}v${dy * 0.35}`;
      });
      return corners.join("");
    };
    return [...pieces.values()].filter(named(names)).map(brackets).join("");
  }

  function riderAt(square) {
    const piece = occupants.get(key(square));
    if (!piece) return null;
    const there = key([square[0] - piece.area.x, square[1] - piece.area.y]);
    const taken = seats(piece.unit, piece.squares).find(([, seat, across]) => across === 1 && key(seat) === there);
    return taken?.[0] ?? null;
  }

  return {
    draw,
    mark,
    sights,
    riderAt,
    all: () => [...pieces.values()],
    get: (name) => pieces.get(name),
    at: (square) => occupants.get(key(square)),
  };
}
