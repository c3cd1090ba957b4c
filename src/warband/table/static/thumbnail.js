// An example in miniature: its map and units, or with no map its sides drawn up in files.
import { bounds, emblem, outline, sideClass, svg } from "./board-shapes.js";

const FILE = 4;

function drawMap(picture, terrain, pieces) {
  const marked = (marks) => terrain.flatMap((row, y) => [...row].flatMap((mark, x) => (marks.includes(mark) ? [[x, y]] : [])));
  svg("path", { d: outline(marked("~cn")), class: "rough" }, picture);
  svg("path", { d: outline(marked("#")) }, picture);
  for (const { side_index, squares, mass } of pieces.filter((piece) => piece.squares.length)) {
    const { x, y, width } = bounds(squares);
    const d = mass ? outline(squares, 0.1, 0.4) : emblem(side_index, x + width / 2, y + width / 2, width * 0.45);
    svg("path", { d, class: sideClass(side_index) }, picture);
  }
}

function drawSides(picture, pieces) {
  for (const [side, own] of Map.groupBy(pieces, (piece) => piece.side_index)) {
    const count = own.reduce((sum, piece) => sum + piece.many, 0);
    const marks = Array.from({ length: count }, (_, i) => {
      const rank = Math.floor(i / FILE);
      const indent = (FILE - Math.min(FILE, count - rank * FILE)) / 2;
      return emblem(side, 7 + (side % 2 ? 1 : -1) * (1.2 + rank), 1.5 + (i % FILE) + indent, 0.34);
    });
    svg("path", { d: marks.join(""), class: sideClass(side) }, picture);
  }
}

export function thumbnail({ terrain, pieces }) {
  const size = terrain?.length ? [terrain[0].length, terrain.length] : [14, FILE + 2];
  const picture = svg("svg", { viewBox: `0 0 ${size.join(" ")}`, class: "thumbnail", "aria-hidden": true });
  if (terrain?.length) drawMap(picture, terrain, pieces);
  else drawSides(picture, pieces);
  return picture;
}
