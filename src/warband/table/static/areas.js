// The squares of an area that the GM lays on the map. Every second diagonal counts double.
import { bounds } from "./board-shapes.js";

const FEET = 5;
const feet = (across, down) => (Math.max(across, down) + Math.floor(Math.min(across, down) / 2)) * FEET;

function squaresWhere([columns, rows], area, reach, test) {
  const found = [];
  const steps = Math.ceil(reach / FEET);
  for (let y = Math.max(0, area.y - steps); y < Math.min(rows, area.y + area.height + steps); y++) {
    for (let x = Math.max(0, area.x - steps); x < Math.min(columns, area.x + area.width + steps); x++) {
      if (test(x, y)) found.push([x, y]);
    }
  }
  return found;
}

export const around = (size, squares, reach) =>
  squaresWhere(size, bounds(squares), reach, (x, y) => squares.some(([a, b]) => feet(Math.abs(x - a), Math.abs(y - b)) <= reach));

// From the corner `origin`. A cone or a line points at the corner `toward`.
export function template(size, shape, reach, [left, top], toward) {
  const heading = Math.atan2(toward[1] - top, toward[0] - left);
  return squaresWhere(size, { x: left, y: top, width: 0, height: 0 }, reach, (x, y) => {
    const [dx, dy] = [x + 0.5 - left, y + 0.5 - top];
    if (feet(Math.abs(dx) + 0.5, Math.abs(dy) + 0.5) > reach) return false;
    const [along, aside] = [dx * Math.cos(heading) + dy * Math.sin(heading), dy * Math.cos(heading) - dx * Math.sin(heading)];
    if (shape === "cone") return Math.abs(aside) <= along + 0.01;
    return shape === "burst" || (along > 0 && aside > -0.49 && aside <= 0.51);
  });
}
