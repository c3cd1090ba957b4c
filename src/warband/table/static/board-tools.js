// What a press means in each mode, whether it comes from a mouse, a finger or the keyboard.
//
// A tool has tap(point, keys), and may have grab(point), which starts a stroke or returns nothing to let the map pan.
// A stroke has move(point), end(keys) and perhaps cancel(). Points are in squares, with fractions.
import { TERRAIN } from "./board-ground.js";
import { block, box, clamp, key, line, outline, same, shifted, sideClass } from "./board-shapes.js";

export const squareOf = (point) => point.map(Math.floor);

export function createTools({ model, units, ground, report, sketch }) {
  const onMap = ([x, y]) => x >= 0 && y >= 0 && x < model.size[0] && y < model.size[1];
  const within = (at, width, height) => [
    clamp(at[0], 0, model.size[0] - width),
    clamp(at[1], 0, model.size[1] - height),
  ];
  const nameAt = (square) => units.at(square)?.unit.name ?? null;
  const cornerOf = (point) => point.map((value, axis) => clamp(Math.round(value), 0, model.size[axis]));

  // Carries `squares`, whose top-left corner is `area`, and calls `moved` with each new place.
  function carry(start, squares, area, unit, moved) {
    const from = squareOf(start);
    let [at, square] = [[area.x, area.y], from];
    const redraw = () => {
      const astray = model.legal && !model.legal.some((legal) => same(legal, at));
      const d = outline(shifted(squares, at[0] - area.x, at[1] - area.y), 0.07, 0.3);
      sketch(d, `b-carried ${sideClass(unit.side_index)} ${astray ? "b-astray" : ""}`);
    };
    redraw();
    return {
      redraw,
      place: () => ({ at, square }),
      stayed: () => same(at, [area.x, area.y]),
      move(point) {
        const next = within(squareOf(point), 1, 1);
        if (same(next, square)) return;
        square = next;
        at = within([area.x + square[0] - from[0], area.y + square[1] - from[1]], area.width, area.height);
        redraw();
        moved?.({ at, square });
      },
    };
  }

  const select = {
    tap(point, keys) {
      const square = squareOf(point);
      if (!onMap(square)) return;
      const unit = nameAt(square);
      if (unit) report({ type: "select", unit, rider: units.riderAt(square), square, ...keys });
      else report({ type: "tap", square, ...keys });
    },
    grab(point) {
      const piece = units.at(squareOf(point));
      if (!piece || piece.unit.movable === false) return null;
      const unit = piece.unit.name;
      const moved = (place) => report({ type: "drag", unit, ...place });
      const carried = carry(point, piece.unit.squares, piece.area, piece.unit, moved);
      const cancel = () => report({ type: "dragcancel", unit });
      report({ type: "dragstart", unit });
      const end = (keys) => (carried.stayed() ? cancel() : report({ type: "drop", unit, ...carried.place(), ...keys }));
      return { ...carried, cancel, end };
    },
  };

  const square = {
    aim: (point) => box(...squareOf(point), 1),
    tap(point, keys) {
      const picked = squareOf(point);
      if (onMap(picked)) report({ type: "square", square: picked, unit: nameAt(picked), ...keys });
    },
  };

  const corner = {
    corner: cornerOf,
    aim: (point) => `M${cornerOf(point).join(" ")}m-.4 0h.8m-.4-.4v.8`,
    tap(point, keys) {
      if (same(cornerOf(point), point.map(Math.round))) report({ type: "corner", corner: cornerOf(point), ...keys });
    },
  };

  const paint = {
    aim: square.aim,
    tap: (point, keys) => paint.grab(point).end(keys),
    grab(point) {
      const { brush } = model.mode;
      const painted = new Map();
      let last = squareOf(point);
      const add = (squares) => {
        for (const one of squares.filter(onMap)) painted.set(key(one), one);
        sketch(outline([...painted.values()]), `b-stroke b-${TERRAIN[brush] ?? "open"}`);
      };
      add([last]);
      return {
        move(to) {
          if (!same(last, squareOf(to))) add(line(last, squareOf(to)));
          last = squareOf(to);
        },
        end: (keys) => painted.size && report({ type: "paint", brush, squares: [...painted.values()], ...keys }),
      };
    },
  };

  // The parts being reshaped: the mode's own draft if it has one, or else the unit as it stands.
  function shape() {
    const unit = units.get(model.mode.unit)?.unit;
    const [field, side] = unit?.segments ? ["segments", 2] : ["squares", 1];
    const parts = model.mode[field] ?? unit?.[field] ?? [];
    const under = (point) => parts.find((part) => block(part, side).some((one) => same(one, squareOf(point))));
    const free = (at, moving) =>
      parts.every((part) => part === moving || Math.abs(part[0] - at[0]) >= side || Math.abs(part[1] - at[1]) >= side);
    const offer = (list, keys) => report({ type: "reshape", unit: unit.name, [field]: list, ...keys });
    return { unit, side, parts, under, free, offer };
  }

  const reshape = {
    aim: square.aim,
    handles() {
      const { parts, side } = shape();
      return parts.map((part) => outline(block(part, side), 0.14, 0.12)).join("");
    },
    tap(point, keys) {
      const { unit, side, parts, under, free, offer } = shape();
      if (!unit || !onMap(squareOf(point))) return;
      const part = under(point);
      if (part) return parts.length > 1 && offer(parts.filter((other) => other !== part), keys);
      const [x, y] = squareOf(point);
      const at = block([0, 0], side).map(([dx, dy]) => within([x - dx, y - dy], side, side)).find((one) => free(one));
      return at && offer([...parts, at], keys);
    },
    grab(point) {
      const { unit, side, parts, under, free, offer } = shape();
      const part = unit && under(point);
      if (!part) return null;
      const carried = carry(point, block(part, side), { x: part[0], y: part[1], width: side, height: side }, unit);
      const end = (keys) => {
        const { at } = carried.place();
        if (!carried.stayed() && free(at, part)) offer(parts.map((other) => (other === part ? at : other)), keys);
      };
      return { ...carried, end };
    },
  };

  const align = {
    tap() {},
    grab(start) {
      if (!model.picture) return null;
      const { across = 3, down = across } = model.mode;
      let [x, y, width, height] = [...start, 0, 0];
      return {
        move(point) {
          [x, y] = [Math.min(start[0], point[0]), Math.min(start[1], point[1])];
          [width, height] = [Math.abs(point[0] - start[0]), Math.abs(point[1] - start[1])];
          let d = box(x, y, width, height);
          for (let i = 1; i < across; i++) d += `M${x + (width * i) / across} ${y}v${height}`;
          for (let i = 1; i < down; i++) d += `M${x} ${y + (height * i) / down}h${width}`;
          sketch(d, "b-box");
        },
        end() {
          const { scale: old, offset: from = [0, 0] } = model.picture;
          const scale = ((width + height) * old) / (across + down);
          if (!width || !height || scale < 2) return;
          // The first grid line in the picture. One that is only just outside it counts, or a row would be lost.
          const offset = [x * old + from[0], y * old + from[1]].map((at) => at - Math.floor(at / scale + 0.25) * scale);
          const squares = (pixels, axis) => Math.max(1, Math.round((pixels - offset[axis]) / scale));
          report({ type: "align", scale, offset, size: ground.pictureSize().map(squares) });
        },
      };
    },
  };

  const tools = { select, square, corner, paint, reshape, align };
  return { current: () => tools[model.mode?.kind ?? "select"], onMap };
}
