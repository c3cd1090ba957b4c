// The board is told what to draw and reports gestures. It knows no rule. It needs theme.css and board.css.
//
//   const board = createBoard(element, (gesture) => ...);      // give the element a height
//   board.update({ terrain: ["..#", ".~."], units: [...] });   // keys left out stay as they are, and null clears one
//   board.fit(); board.zoom(1.3); board.reveal("Militia"); board.focus(); board.destroy();
//   board.centre(squares, 2);                                  // zoom by so much, with these in the middle
//   board.locate([x + 0.5, y + 0.5]);                          // a point of the map, in the window's pixels
//
// THE MODEL. A square is [x, y], and [0, 0] is top left.
//   size     [columns, rows]. Terrain that is given without it sets it.
//   terrain  rows of text: "." open, "#" wall, "~" difficult, "c" crowd, "n" narrow
//   picture  {url, scale, offset}: the picture's pixels per square, and the pixel [x, y] where square [0, 0] starts
//   units    [{name, side, side_index, kind, squares, group, active, selected, hidden, down, commander, movable,
//              conditions, health, members, max_members, segments, riders}]
//            Only name and squares are needed. A "squad" or "troop" is one outlined mass. Units of one group share
//            a name plate. conditions is a list of names, or {name: value}. health runs from 0 to 1. segments are the
//            top-left squares of 2 x 2 blocks. riders are names that share the space. movable: false makes a drag pan.
//   legal    squares to tint. A dragged shape turns red while its top-left square is not among them, but still drops.
//   radius   {squares, units}: a command radius, and the names of those in it
//   area     {squares, units}: an area template, and the names of those caught
//   targets  names to mark
//   numbers  [[text, point]]: marks to tell parts of the map apart by
//   ghost    {squares, side_index}: a preview
//   mode     {kind: "select"}, the default; {kind: "square"}; {kind: "corner"}; {kind: "paint", brush: "#"};
//            {kind: "reshape", unit}, with squares or segments of its own to edit a draft in place of the unit's;
//            {kind: "align", across: 3, down: 3}: a box is dragged over that many of the picture's squares
//
// GESTURES are {type, ...}. Those marked * also carry shift and alt. The board never changes the model itself.
//   hover       {square, unit, corner}, each null when there is none; corner only in corner mode
//   select*     {unit, rider, square}      rider is the name of one that was hit, or null
//   tap*        {square}                   an empty square
//   dragstart   {unit}                     the moment to send legal; drop or dragcancel always follows
//   drag        {unit, at, square}         at is the bounding box's new top-left square; square is under the pointer
//   drop*       {unit, at, square}
//   dragcancel  {unit}
//   square*     {square, unit}
//   corner*     {corner}                   named by the square to its lower right
//   paint*      {brush, squares}
//   reshape*    {unit, squares} or {unit, segments}: the whole new list, after one part is dragged or toggled
//   align       {scale, offset, size}      for picture, and the map size that would cover it
//   cancel      {}                         Escape, with nothing in hand
//
// Dragging the ground pans, as do two fingers and the right or middle button in any mode. The wheel or a pinch zooms.
// KEYS, while the board has focus: arrows move the cursor (five squares with Shift), Page Up and Page Down go from
// unit to unit, Enter selects, picks, picks up and puts down, Escape lets go, + and - zoom, and Home fits.
import { createGround } from "./board-ground.js";
import { ZOOM_STEP, createInput } from "./board-input.js";
import { createLabels } from "./board-labels.js";
import { bounds, outline, set, sideClass, svg } from "./board-shapes.js";
import { createTools } from "./board-tools.js";
import { createUnits, drawBadge } from "./board-units.js";
import { createView } from "./board-view.js";

// Below this many pixels a square, fine detail is only noise, and slow.
const FAR = 9;

function html(tag, properties, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function createBoard(element, onGesture) {
  const model = { size: [1, 1] };
  const seen = {};
  let hovered = null;
  let labelScale = 0;

  element.classList.add("board");
  const label = "Battle map. Arrow keys move the cursor. Enter selects, picks up and puts down.";
  const surface = svg("svg", { tabindex: 0, role: "application", "aria-label": label, "data-mode": "select" }, element);
  const world = svg("g", {}, surface);
  const paths = (...names) =>
    Object.fromEntries(names.map((name) => [name, svg("path", { class: `b-${name}` }, world)]));
  const ground = createGround(world);
  const under = paths("radius", "legal");
  const units = createUnits(world);
  const marks = { ...under, ...paths("area", "ghost", "sights", "handles", "sketch", "pointer", "cursor") };
  const numbers = svg("g", { class: "b-numbers" }, world);
  const labels = createLabels(surface);
  const buttons = html("div", { className: "board-zoom" }, element);
  const voice = html("div", { className: "board-voice", ariaLive: "polite" }, element);

  function drawLabels() {
    labelScale = view.scale;
    labels.draw(units.all(), model.size, view.scale, hovered);
  }

  const view = createView(element, () => model.size, () => {
    const origin = `translate(${Math.round(view.x)} ${Math.round(view.y)})`;
    set(world, { transform: `${origin} scale(${view.scale})` });
    set(labels.layer, { transform: origin });
    set(surface, { "data-zoom": view.scale < FAR ? "far" : "near" });
    if (view.scale !== labelScale) drawLabels();
  });

  const sketch = (d, name) => set(marks.sketch, { d, class: name });
  const shared = { model, units, sketch, report: onGesture };
  const tools = createTools({ ...shared, ground });
  const onHover = (name) => {
    if (name === hovered) return;
    hovered = name;
    drawLabels();
  };
  const input = createInput({ ...shared, surface, view, tools, marks, voice, onHover });

  for (const [textContent, title, onclick] of [
    ["−", "Zoom out", () => view.zoom(1 / ZOOM_STEP)],
    ["+", "Zoom in", () => view.zoom(ZOOM_STEP)],
    ["Fit", "Fit the map", view.fit],
  ]) {
    html("button", { type: "button", textContent, title, ariaLabel: title, onclick }, buttons);
  }

  function update(given) {
    const changes = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    const rows = changes.terrain;
    changes.size ??= rows?.length ? [Math.max(...rows.map((row) => row.length)), rows.length] : model.size;
    const changed = new Set();
    for (const [name, value] of Object.entries(changes)) {
      const text = JSON.stringify(value);
      if (text !== seen[name]) changed.add(name);
      seen[name] = text;
    }
    Object.assign(model, changes);
    const any = (...names) => names.some((name) => changed.has(name));
    const kind = model.mode?.kind ?? "select";

    if (any("size")) ground.drawGrid(model.size);
    if (any("size", "terrain")) ground.drawTerrain(model.terrain ?? [], model.size[0]);
    if (any("picture", "mode")) ground.drawPicture(model.picture, kind === "align");
    if (any("units")) units.draw(model.units ?? []);
    if (any("units", "radius", "area")) units.mark(model);
    if (any("units", "targets")) set(marks.sights, { d: units.sights(model.targets) });
    if (any("units", "mode")) set(marks.handles, { d: tools.current().handles?.() });
    if (any("legal")) set(marks.legal, { d: outline(model.legal ?? []) });
    if (any("radius")) set(marks.radius, { d: outline(model.radius?.squares ?? []) });
    if (any("area")) set(marks.area, { d: outline(model.area?.squares ?? []) });
    if (any("numbers")) {
      numbers.replaceChildren();
      for (const [text, [x, y]] of model.numbers ?? []) drawBadge(svg("g", { transform: `translate(${x} ${y}) scale(2.4)` }, numbers), text, 0, 0);
    }
    if (any("ghost")) {
      const { squares = [], side_index } = model.ghost ?? {};
      set(marks.ghost, { d: outline(squares, 0.07, 0.3), class: `b-ghost ${sideClass(side_index)}` });
    }
    if (any("size")) view.fit();
    if (any("units", "size")) drawLabels();
    if (any("legal")) input.redraw();
    if (kind !== surface.dataset.mode) {
      surface.dataset.mode = kind;
      input.modeChanged();
    }
  }

  return {
    update,
    fit: view.fit,
    zoom: view.zoom,
    focus: input.focus,
    centre(squares, factor) {
      const { x, y, width, height } = bounds(squares);
      view.zoom(factor);
      const [left, top] = view.toPixel([x + width / 2, y + height / 2]);
      view.pan(element.clientWidth / 2 - left, element.clientHeight / 2 - top);
    },
    reveal(name) {
      if (units.get(name)) view.reveal(units.get(name).area);
    },
    locate(point) {
      const { left, top } = surface.getBoundingClientRect();
      const [x, y] = view.toPixel(point);
      return [left + x, top + y];
    },
    destroy() {
      view.destroy();
      for (const part of [surface, buttons, voice]) part.remove();
      element.classList.remove("board");
    },
  };
}
