// The GM's tools on the board: the map's size and picture, painting, reshaping a unit, and laying an area.
import { template } from "./areas.js";
import { key } from "./board-shapes.js";
import { button, chooseFile, fill, h, notify, titled } from "./dom.js";
import { board } from "./field.js";
import { formOnPicked, hold, stepKey } from "./hand.js";
import { act, base, upload, view } from "./link.js";
import { sizeOf } from "./pieces.js";
import { addPanel } from "./shell.js";

const BRUSHES = { wall: "#", difficult: "~", crowd: "c", narrow: "n", open: "." };
const MOST_SQUARES = 300;
const take = (tool) => hold({ tool, offer: null });
const number = (label, value, more) => h("input.short", { type: "number", min: 1, value, ariaLabel: label, ...more });

function paint(terrain) {
  const brush = (name) => button(titled(name), () => paint(name), { ariaPressed: String(name === terrain) });
  mapPanel.show(false);
  take({
    mode: { kind: "paint", brush: BRUSHES[terrain] },
    hint: "Drag to paint",
    leave: "Done",
    controls: Object.keys(BRUSHES).map(brush),
    gesture({ type, squares }) {
      if (type !== "paint") return;
      // A wall goes round whoever stands in its way.
      const taken = new Set(view.units.flatMap((unit) => (terrain === "wall" && unit.status !== "down" ? unit.squares : [])).map(key));
      const free = squares.filter((square) => !taken.has(key(square)));
      act("paint", { squares: free.length ? free : squares, terrain });
    },
  });
}

function align(across = 3) {
  mapPanel.show(false);
  const count = number("Squares across", across, { onchange: () => align(Math.max(1, Number(count.value))) });
  take({
    mode: { kind: "align", across, down: across },
    hint: `Drag a box over ${across} × ${across} of the picture's own squares`,
    controls: count,
    gesture({ type, scale, offset, size }) {
      if (type !== "align") return;
      const keys = { scale, x: offset[0], y: offset[1], size: size?.map((length) => Math.min(length, MOST_SQUARES)) };
      act("map", keys, () => take(null));
    },
  });
}

export async function usePicture(file) {
  const stored = await upload("picture", file);
  if (!stored) return;
  const picture = h("img", { src: `${base}picture/${stored.id}` });
  if (await picture.decode().catch(() => true)) return notify(`${file.name} cannot be shown as a picture.`, { refusal: true });
  const columns = sizeOf(view.setup)[0] || 30;
  const scale = picture.naturalWidth / columns;
  const rows = Math.min(MOST_SQUARES, Math.max(sizeOf(view.setup)[1], Math.ceil(picture.naturalHeight / scale)));
  act("map", { image: stored.id, scale, x: 0, y: 0, size: [columns, rows] }, () => align());
}

function drawPanel(element) {
  const [columns, rows] = sizeOf(view.setup);
  const size = [number("Columns", columns || 24), number("Rows", rows || 16)];
  const resize = () => act("map", { size: size.map((input) => input.value) });
  const pictured = view.setup.picture?.image && view.setup.picture.image !== "none";
  fill(element,
    h("h3", "Size, in 5-ft squares"),
    h(".buttons", size[0], "×", size[1], button(columns ? "Resize" : "Make a map", resize, { class: columns ? "" : "primary" })),
    columns > 0 && [h("h3", "Paint"), h(".buttons", Object.keys(BRUSHES).map((name) => button(titled(name), () => paint(name))))],
    h("h3", "Your own picture"),
    h(".buttons",
      button("Choose a picture", () => chooseFile("image/*", usePicture)),
      pictured && [button("Line up the grid", () => align()), button("Remove the picture", () => act("map", { image: "none" }))]),
    columns > 0 && h(".buttons", button("Play without a map", () => act("map", { size: [0, 0] }), { class: "danger" })));
}

export const mapPanel = addPanel({ label: "Map", about: "Map, walls and picture", picture: "map", key: "m", rank: 20, keys: ["setup"], draw: drawPanel });

// In its own turn the new shape can be its move. Otherwise it is the GM's edit.
export function reshape(unit, draft = unit.segments ? { segments: unit.segments } : { squares: unit.squares }) {
  const move = view.focus.offers.find((offer) => offer.pick === "to" && !offer.why_not && stepKey(offer.step, "to"));
  const done = () => take(null);
  const parts = draft.segments ?? draft.squares;
  take({
    mode: { kind: "reshape", unit: unit.name, ...draft },
    hint: draft.segments ? "Drag a segment" : `Drag or click squares: ${parts.length} of ${unit.squares.length}`,
    controls: [
      move && button("As its move", () => act(move.step, { ...move.keys, to: parts }, done), { class: "primary" }),
      button("Set it so", () => act("set", { unit: unit.name, ...draft }, done), { class: move ? "" : "primary" }),
    ],
    gesture: ({ type, squares, segments }) => type === "reshape" && reshape(unit, segments ? { segments } : { squares }),
  });
}

export function aimArea(shape = "burst", reach = 20, origin = null) {
  const length = number("Feet", reach, { step: 5, min: 5, max: 500, onchange: () => aimArea(shape, Math.min(500, Number(length.value))) });
  const shapes = ["burst", "cone", "line"].map((name) => button(titled(name), () => aimArea(name, reach), { ariaPressed: String(name === shape) }));
  const caught = (corner) => {
    const squares = template(sizeOf(view.setup), origin ? shape : "burst", origin || shape === "burst" ? reach : 0, origin ?? corner, corner);
    const inside = new Set(squares.map(key));
    const units = view.units.filter((unit) => unit.status === "active" && unit.squares.some((square) => inside.has(key(square))));
    return { squares, units: units.map((unit) => unit.name) };
  };
  take({
    mode: { kind: "corner" },
    hint: shape === "burst" ? "Click its centre" : origin ? "Click where it points" : "Click where it starts",
    controls: [shapes, length, "ft"],
    gesture({ type, corner }) {
      if (type === "hover" && corner) board.update({ area: caught(corner) });
      if (type !== "corner") return;
      if (shape !== "burst" && !origin) return aimArea(shape, reach, corner);
      take(null);
      formOnPicked("area", { targets: caught(corner).units, source: view.active });
    },
  });
}
