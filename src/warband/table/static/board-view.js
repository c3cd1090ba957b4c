// Which part of the map is on screen. Pixels count from the board's top-left corner; points are in squares.
import { clamp } from "./board-shapes.js";

const MARGIN = 14;
const LARGEST_SQUARE = 160;
const LARGEST_FITTED = 72;
// This much of the map always stays on screen, so that it cannot be lost.
const KEPT = 60;

export function createView(surface, mapSize, onChange) {
  const view = { x: 0, y: 0, scale: 1, fit, pan, zoom, reveal, toPoint, toPixel };
  let [width, height] = [0, 0];
  let fitted = true;

  function fitScale() {
    const [columns, rows] = mapSize();
    return clamp(Math.min((width - 2 * MARGIN) / columns, (height - 2 * MARGIN) / rows), 0.2, LARGEST_FITTED);
  }

  function fit() {
    // The board may only just have been shown.
    measure();
    const [columns, rows] = mapSize();
    const scale = fitScale();
    Object.assign(view, { scale, x: (width - columns * scale) / 2, y: (height - rows * scale) / 2 });
    fitted = true;
    onChange();
  }

  function pan(dx, dy) {
    const [columns, rows] = mapSize();
    view.x = clamp(view.x + dx, KEPT - columns * view.scale, width - KEPT);
    view.y = clamp(view.y + dy, KEPT - rows * view.scale, height - KEPT);
    fitted = false;
    onChange();
  }

  function zoom(factor, about = [width / 2, height / 2]) {
    const point = toPoint(about);
    view.scale = clamp(view.scale * factor, fitScale() / 2, LARGEST_SQUARE);
    const [x, y] = toPixel(point);
    pan(about[0] - x, about[1] - y);
  }

  // Pans no more than it takes to bring these squares on screen.
  function reveal(area) {
    const [left, top] = toPixel([area.x, area.y]);
    const [right, bottom] = toPixel([area.x + area.width, area.y + area.height]);
    const shift = (low, high, room) => (low < 0 ? KEPT - low : high > room ? room - KEPT - high : 0);
    const [dx, dy] = [shift(left, right, width), shift(top, bottom, height)];
    if (dx || dy) pan(dx, dy);
  }

  function toPoint([x, y]) {
    return [(x - view.x) / view.scale, (y - view.y) / view.scale];
  }

  function toPixel([x, y]) {
    return [x * view.scale + view.x, y * view.scale + view.y];
  }

  function measure() {
    [width, height] = [surface.clientWidth, surface.clientHeight];
  }

  const observer = new ResizeObserver(() => {
    measure();
    if (fitted) fit();
  });
  measure();
  observer.observe(surface);
  return Object.assign(view, { destroy: () => observer.disconnect() });
}
