// Squares as SVG paths. A length of 1 is one square, and [0, 0] is the top-left one.

export function svg(tag, attributes = {}, parent = null) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(element, attributes);
  parent?.append(element);
  return element;
}

// Skips what is unchanged, since even an equal value makes the browser repaint.
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

export const key = ([x, y]) => (y + 8192) * 32768 + x + 8192;
export const same = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const shifted = (squares, dx, dy) => squares.map(([x, y]) => [x + dx, y + dy]);
export const box = (x, y, width, height = width) => `M${x} ${y}h${width}v${height}h${-width}z`;
export const block = ([x, y], side) =>
  Array.from({ length: side * side }, (_, i) => [x + (i % side), y + Math.floor(i / side)]);

export function bounds(squares) {
  let [x, y, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [column, row] of squares) {
    x = Math.min(x, column);
    y = Math.min(y, row);
    right = Math.max(right, column + 1);
    bottom = Math.max(bottom, row + 1);
  }
  return { x, y, width: right - x, height: bottom - y };
}

// Every square on the way from one to another, without the first.
export function line([x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  const along = (from, to, i) => Math.round(from + ((to - from) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => [along(x, toX, i), along(y, toY, i)]);
}

const HEADINGS = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const EDGE_STARTS = [[0, 0], [1, 0], [1, 1], [0, 1]];

// The corners of each border, walked with the shape on the right hand.
function borders(squares) {
  const inside = new Set(squares.map(key));
  const edges = new Map();
  for (const [x, y] of squares) {
    for (let heading = 0; heading < 4; heading++) {
      const [outX, outY] = HEADINGS[(heading + 3) % 4];
      if (inside.has(key([x + outX, y + outY]))) continue;
      const start = [x + EDGE_STARTS[heading][0], y + EDGE_STARTS[heading][1]];
      edges.set(key(start) * 4 + heading, [...start, heading]);
    }
  }
  const walked = new Set();
  const loops = [];
  for (let edge of edges.values()) {
    const corners = [];
    while (!walked.has(edge)) {
      walked.add(edge);
      const from = edge[2];
      const end = [edge[0] + HEADINGS[from][0], edge[1] + HEADINGS[from][1]];
      // Turning left first keeps squares that touch only at a corner within one border.
      const to = [3, 0, 1].map((turn) => (from + turn) % 4).find((heading) => edges.has(key(end) * 4 + heading));
      if (to !== from) corners.push([...end, from, to]);
      edge = edges.get(key(end) * 4 + to);
    }
    if (corners.length) loops.push(corners);
  }
  return loops;
}

// One rounded outline round any set of squares, holes included.
export function outline(squares, inset = 0, round = 0.16) {
  const curve = ([x, y, from, to]) => {
    const [[ax, ay], [bx, by]] = [HEADINGS[from], HEADINGS[to]];
    const [cx, cy] = [x - (ay + by) * inset, y + (ax + bx) * inset];
    // Wide inner corners leave a neck between squares that touch diagonally.
    const radius = inset && to === (from + 3) % 4 ? 0.5 : round;
    const at = (dx, dy) => `${(cx + dx * radius).toFixed(2)} ${(cy + dy * radius).toFixed(2)}`;
    return `${at(-ax, -ay)}Q${at(0, 0)} ${at(bx, by)}`;
  };
  return borders(squares).map((corners) => `M${corners.map(curve).join("L")}z`).join("");
}

const polygon = (count, turn, reach) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / count;
    return [Math.sin(angle) * reach(i), -Math.cos(angle) * reach(i)];
  });
const SIDE_SHAPES = [
  null,
  polygon(4, 0, () => 1.2),
  polygon(4, 0.5, () => 1.26),
  polygon(6, 0, () => 1.1),
  [[-0.92, -0.92], [0.92, -0.92], [0.92, 0.35], [0, 1.12], [-0.92, 0.35]],
  polygon(5, 0, () => 1.12),
];
const STAR = polygon(10, 0, (i) => (i % 2 ? 0.48 : 1));
const through = (points, x, y, r) =>
  `M${points.map(([dx, dy]) => `${(x + dx * r).toFixed(3)} ${(y + dy * r).toFixed(3)}`).join("L")}z`;

export const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
export const star = (x, y, r) => through(STAR, x, y, r);
export const sideClass = (index) => `side-${(index ?? 0) % SIDE_SHAPES.length}`;

// A side's own shape: circle, diamond, square, hexagon, shield or pentagon.
export function emblem(sideIndex, x, y, r) {
  const points = SIDE_SHAPES[(sideIndex ?? 0) % SIDE_SHAPES.length];
  return points ? through(points, x, y, r) : circle(x, y, r);
}
