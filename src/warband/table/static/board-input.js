// Turns mouse, touch and keys into pans, zooms and the current tool's taps and strokes.
import { box, clamp, same, set } from "./board-shapes.js";
import { describe } from "./board-labels.js";
import { squareOf } from "./board-tools.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const ZOOM_STEP = 1.3;
const keysOf = (event) => ({ shift: event.shiftKey, alt: event.altKey });
const middle = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const apart = ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function createInput({ surface, model, view, units, tools, marks, report, sketch, onHover, voice }) {
  const fingers = new Map();
  let press = null;
  let stroke = null;
  let cursor = null;
  let lifted = null;
  let chosen = null;
  let hovered = "";

  function hover(point) {
    const tool = tools.current();
    const square = point && tools.onMap(squareOf(point)) ? squareOf(point) : null;
    const unit = (square && units.at(square)?.unit) ?? null;
    const corner = (square && tool.corner?.(point)) ?? null;
    const gesture = { type: "hover", square, corner, unit: unit?.name ?? null };
    set(marks.pointer, { d: square && tool.aim?.(point) });
    set(surface, { "data-over": unit && unit.movable !== false ? "unit" : null });
    if (JSON.stringify(gesture) === hovered) return;
    hovered = JSON.stringify(gesture);
    onHover(gesture.unit);
    report(gesture);
  }

  function grab(point) {
    // The page may change the mode while it hears of the grab, which must not leave a stroke behind.
    const tool = tools.current();
    stroke = tool.grab?.(point) ?? null;
    if (tool !== tools.current()) release();
    if (stroke) onHover(null);
  }

  // Ends the stroke with these keys held, or abandons it if none are given.
  function release(keys) {
    const ended = stroke;
    stroke = lifted = press = null;
    sketch(null);
    set(surface, { "data-held": null });
    if (keys) ended?.end(keys);
    else ended?.cancel?.();
  }

  function pixelOf(event) {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function pointerdown(event) {
    release();
    showCursor(null);
    surface.setPointerCapture(event.pointerId);
    const pixel = pixelOf(event);
    fingers.set(event.pointerId, pixel);
    if (fingers.size === 1) press = { pixel, point: view.toPoint(pixel), main: event.button === 0, moved: false };
  }

  function pointermove(event) {
    const pixel = pixelOf(event);
    const last = fingers.get(event.pointerId);
    if (!last && !lifted) showCursor(null);
    if (!last) return lifted || hover(view.toPoint(pixel));
    const before = [...fingers.values()];
    fingers.set(event.pointerId, pixel);
    if (fingers.size > 1) {
      const after = [...fingers.values()];
      view.pan(middle(after)[0] - middle(before)[0], middle(after)[1] - middle(before)[1]);
      return apart(before) && view.zoom(apart(after) / apart(before), middle(after));
    }
    if (!press) return null;
    if (!press.moved) {
      if (apart([pixel, press.pixel]) < (event.pointerType === "touch" ? 9 : 4)) return null;
      press.moved = true;
      set(surface, { "data-held": "" });
      set(marks.pointer, { d: null });
      if (press.main) grab(press.point);
    }
    if (stroke) return stroke.move(view.toPoint(pixel));
    if (!press) return null;
    const [x, y] = view.toPixel(press.point);
    return view.pan(pixel[0] - x, pixel[1] - y);
  }

  function pointerup(event) {
    if (!fingers.delete(event.pointerId)) return;
    const tapped = press && !press.moved && press.main && press.point;
    release(keysOf(event));
    if (!tapped) return;
    // A finger cannot hover, so its tap also says where it is.
    hover(tapped);
    tools.current().tap(tapped, keysOf(event));
  }

  function pointercancel(event) {
    fingers.delete(event.pointerId);
    release();
  }

  function wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
    view.zoom(Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.4, 0.4)), pixelOf(event));
  }

  // Just inside the square's top-left corner, which is the corner that the square names.
  const cursorPoint = () => cursor.map((value) => value + 0.001);

  function showCursor(square) {
    const edge = tools.current().corner ? 0 : 1;
    cursor = square?.map((value, axis) => clamp(value, 0, model.size[axis] - edge)) ?? null;
    set(marks.cursor, { d: cursor && (edge ? box(...cursor, 1) : tools.current().aim(cursorPoint())) });
    if (!cursor) return;
    view.reveal({ x: cursor[0], y: cursor[1], width: 1, height: 1 });
    const unit = units.at(cursor)?.unit;
    voice.textContent = `${cursor.join(", ")}${unit ? `: ${describe(unit, true)}, ${unit.side}` : ""}`;
    if (stroke) stroke.move(cursorPoint());
    else hover(cursorPoint());
  }

  function firstSquare() {
    const all = units.all().map(({ unit }) => unit);
    const unit = all.find((one) => one.selected) ?? all.find((one) => one.active);
    return unit?.squares[0] ?? model.size.map((length) => Math.floor(length / 2));
  }

  function nextUnit(step) {
    const all = units.all();
    const here = cursor ? all.indexOf(units.at(cursor)) : -1;
    if (all.length) showCursor(all.at((Math.max(here, step < 0 ? 0 : -1) + step) % all.length).unit.squares[0]);
  }

  function enter(keys) {
    const selecting = (model.mode?.kind ?? "select") === "select";
    if (stroke) {
      const tapped = !selecting && model.mode.kind !== "paint" && same(lifted, cursor);
      release(tapped ? null : keys);
      return tapped && tools.current().tap(cursorPoint(), keys);
    }
    const unit = units.at(cursor)?.unit;
    // The first Enter selects a unit, and the second picks it up.
    if (!selecting || unit?.selected || unit?.name === chosen) grab(cursorPoint());
    chosen = unit?.name ?? null;
    if (stroke) lifted = cursor;
    return stroke || tools.current().tap(cursorPoint(), keys);
  }

  function keydown(event) {
    if (event.ctrlKey || event.metaKey) return;
    const { key } = event;
    if (key in ARROWS) {
      const stride = event.shiftKey ? 5 : 1;
      showCursor(cursor?.map((value, axis) => value + ARROWS[key][axis] * stride) ?? firstSquare());
    } else if (key === "Enter" && cursor) enter(keysOf(event));
    else if (key === "Escape" && stroke) release();
    else if (key === "PageDown" || key === "PageUp") nextUnit(key === "PageDown" ? 1 : -1);
    else if ((key === "+" && cursor) || key === "=" || key === "-") view.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (key === "Home") view.fit();
    else {
      if (key === "Escape") {
        showCursor(null);
        report({ type: "cancel" });
      }
      return;
    }
    // The page has shortcuts of its own, and hears only the keys that the board has no use for.
    event.preventDefault();
    event.stopPropagation();
  }

  const listeners = {
    pointerdown,
    pointermove,
    pointerup,
    pointercancel,
    wheel,
    keydown,
    pointerleave: (event) => event.pointerType !== "touch" && hover(null),
    contextmenu: (event) => event.preventDefault(),
    blur() {
      if (lifted) release();
      showCursor(null);
    },
  };
  for (const [type, listener] of Object.entries(listeners)) {
    surface.addEventListener(type, listener, { passive: false });
  }

  return {
    redraw: () => stroke?.redraw?.(),
    modeChanged() {
      release();
      hovered = "";
      set(marks.pointer, { d: null });
    },
    focus() {
      surface.focus({ preventScroll: true });
      showCursor(cursor ?? firstSquare());
    },
  };
}
