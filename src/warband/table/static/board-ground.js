// What lies under the units: the GM's picture, the terrain and the grid.
import { box, circle, set, svg } from "./board-shapes.js";

export const TERRAIN = { "#": "wall", "~": "difficult", c: "crowd", n: "narrow" };
const MOTIFS = {
  wall: "M0 .25H1M0 .75H1M.3 .25V.75M.8 0V.25M.8 .75V1",
  difficult: "M.14 .36q.1-.14.2 0t.2 0M.46 .72q.1-.14.2 0t.2 0",
  crowd: circle(0.28, 0.3, 0.09) + circle(0.72, 0.38, 0.09) + circle(0.44, 0.72, 0.09),
  narrow: "M.18 .28L.38 .5 .18 .72M.82 .28L.62 .5 .82 .72",
};
// Terrain is drawn in tiles of this many squares a side, so that a brush stroke redraws little.
const TILE = 32;
let boards = 0;

export function createGround(parent) {
  const id = `board-${boards++}`;
  const layer = svg("g", {}, parent);
  const defs = svg("defs", {}, layer);
  for (const [name, d] of Object.entries(MOTIFS)) {
    const pattern = svg("pattern", { id: `${id}-${name}`, width: 1, height: 1, patternUnits: "userSpaceOnUse" }, defs);
    svg("path", { d, class: `b-motif b-${name}` }, pattern);
  }
  const clip = svg("path", {}, svg("clipPath", { id: `${id}-clip` }, defs));
  const ground = svg("path", { class: "b-ground" }, layer);
  const mount = svg("g", {}, layer);
  const image = svg("image", {}, mount);
  const [minor, major] = ["b-grid b-minor", "b-grid"].map((name) => svg("path", { class: name }, layer));
  const terrain = svg("g", {}, layer);
  const frame = svg("path", { class: "b-frame" }, layer);
  let tiles = new Map();
  let loaded = new Image();
  let loadedUrl;

  function drawGrid([columns, rows]) {
    const lines = (step) => {
      let d = "";
      for (let x = step; x < columns; x += step) d += `M${x} 0V${rows}`;
      for (let y = step; y < rows; y += step) d += `M0 ${y}H${columns}`;
      return d;
    };
    for (const path of [clip, ground, frame]) set(path, { d: box(0, 0, columns, rows) });
    set(minor, { d: lines(1) });
    set(major, { d: lines(5) });
  }

  function drawPicture(picture, whole) {
    if (picture?.url !== loadedUrl) {
      loadedUrl = picture?.url;
      const next = (loaded = new Image());
      next.onload = () => next === loaded && set(image, { width: next.naturalWidth, height: next.naturalHeight });
      if (picture) next.src = picture.url;
    }
    const [x, y] = picture?.offset ?? [0, 0];
    layer.classList.toggle("b-pictured", Boolean(picture));
    set(mount, { "clip-path": whole ? null : `url(#${id}-clip)`, display: picture ? null : "none" });
    set(image, { href: picture?.url, transform: picture && `scale(${1 / picture.scale}) translate(${-x} ${-y})` });
  }

  function drawTile(rows, left, top) {
    const fills = {};
    let edges = "";
    for (let y = top; y < Math.min(top + TILE, rows.length); y++) {
      for (const run of rows[y].slice(left, left + TILE).matchAll(/([#~cn])\1*/g)) {
        const [start, name] = [left + run.index, TERRAIN[run[1]]];
        fills[name] = (fills[name] ?? "") + box(start, y, run[0].length, 1);
        for (let x = start; name === "wall" && x < start + run[0].length; x++) {
          if (rows[y - 1]?.[x] !== "#") edges += `M${x} ${y}h1`;
          if (rows[y + 1]?.[x] !== "#") edges += `M${x} ${y + 1}h1`;
          if (rows[y][x - 1] !== "#") edges += `M${x} ${y}v1`;
          if (rows[y][x + 1] !== "#") edges += `M${x + 1} ${y}v1`;
        }
      }
    }
    const group = svg("g", {}, terrain);
    for (const [name, d] of Object.entries(fills)) {
      svg("path", { d, class: `b-tint b-${name}` }, group);
      svg("path", { d, class: "b-texture", fill: `url(#${id}-${name})` }, group);
    }
    if (edges) svg("path", { d: edges, class: "b-edge" }, group);
    return group;
  }

  function drawTerrain(rows, columns) {
    const kept = new Map();
    for (let top = 0; top < rows.length; top += TILE) {
      const band = rows.slice(Math.max(0, top - 1), top + TILE + 1);
      for (let left = 0; left < columns; left += TILE) {
        // With the squares round it, since they decide where a wall has an edge.
        const content = `${left},${top},${band.map((row) => row.slice(Math.max(0, left - 1), left + TILE + 1))}`;
        kept.set(content, tiles.get(content) ?? drawTile(rows, left, top));
      }
    }
    for (const [content, group] of tiles) if (!kept.has(content)) group.remove();
    tiles = kept;
  }

  return { drawGrid, drawPicture, drawTerrain, pictureSize: () => [loaded.naturalWidth, loaded.naturalHeight] };
}
