// A typical battle, turn by turn, on a board of its own. Nothing here reaches the real one.
import { sideClass } from "./board-shapes.js";
import { createBoard } from "./board.js";
import { conditionTags, healthBar } from "./card.js";
import { button, dialog, emblem, fill, flags, h, kbd } from "./dom.js";
import { createJob } from "./foresight-jobs.js";
import { base, view } from "./link.js";
import { createLog } from "./log.js";
import { pictureOf, pieces } from "./pieces.js";

const PACE = 1100; // ms a turn
let redraw = () => {};
const job = createJob("typical", () => redraw());

function tile(unit) {
  const count = unit.members != null && h("span.muted", `${unit.members} of ${unit.max_members}`);
  return h("article.tile", { class: flags({ acting: unit.acting, lost: unit.status !== "active" }), ariaLabel: unit.name },
    h("header", h("b", unit.name), count, h(".tags", conditionTags(unit))),
    h(".health", healthBar(unit.hp, unit.max_hp), h("span.hp", h("b", String(unit.hp)), ` / ${unit.max_hp} hp`)));
}

function sides(units) {
  const side = ([index, own]) => h("section.rank", { class: sideClass(index) }, h("h2", emblem(index), own[0].side), h(".tiles", own.map(tile)));
  return [...Map.groupBy(units.filter((unit) => unit.status !== "disbanded"), (unit) => unit.side_index)].map(side);
}

function player(frames, box) {
  const last = frames.length - 1;
  const mapped = view.setup.terrain?.length > 0;
  const field = h(mapped ? ".field-map" : ".ranks");
  const board = mapped && createBoard(field, () => {});
  const log = createLog(() => view.system.rules);
  const [where, slider] = [h("b", { role: "status" }), h("input", { type: "range", max: last, ariaLabel: "Turn", oninput: () => step(Number(slider.value)) })];
  const toggle = button("", () => (timer ? pause() : play()), { class: "primary" });
  let [at, timer] = [0, null];

  function show(index) {
    at = Math.max(0, Math.min(index, last));
    const { round, acted, winner } = frames[at];
    const so_far = frames.slice(0, at + 1);
    const known = new Map(so_far.flatMap((frame) => frame.units).map((unit) => [unit.name, unit]));
    const units = [...known.values()].map((unit) => ({ ...unit, acting: acted.includes(unit.name), movable: false }));
    if (board) board.update({ terrain: view.setup.terrain, picture: pictureOf(view.setup, `${base}picture/`), units: pieces(units, []) });
    else fill(field, sides(units));
    log.update(so_far.flatMap((frame) => frame.log));
    slider.value = at;
    const ending = at < last ? "" : winner ? `: won by ${winner}` : ": a draw";
    where.textContent = at ? `${round ? `Round ${round}` : "Initiative"}, step ${at} of ${last}${ending}` : "As things stand";
    if (at === last) pause();
  }
  function pause() {
    timer = clearInterval(timer);
    fill(toggle, "Play", kbd("Space"));
  }
  function play() {
    if (at === last) show(0);
    timer = setInterval(() => show(at + 1), PACE);
    fill(toggle, "Pause", kbd("Space"));
  }
  const step = (index) => (pause(), show(index));

  const keys = { ArrowLeft: () => step(at - 1), ArrowRight: () => step(at + 1), Home: () => step(0), End: () => step(last), " ": () => toggle.click() };
  box.addEventListener("keydown", (event) => keys[event.key] && (event.preventDefault(), event.stopPropagation(), keys[event.key]()), true);
  box.addEventListener("close", () => (pause(), board && board.destroy()));
  const controls = h("footer", toggle, button(["Back", kbd("←")], keys.ArrowLeft), button(["On", kbd("→")], keys.ArrowRight), slider, where);
  fill(box, box.firstChild, h(".replay", h(".stage", field), log.element), controls);
  show(0);
  play();
  toggle.focus();
}

export function showTypical() {
  const waiting = h("p.blank");
  const box = dialog("A typical battle", waiting);
  box.classList.add("typical");
  box.querySelector("h2").after(h("span.muted", "The autopilot plays both sides. Your battle is not changed, and the players see none of this."));
  redraw = () => {
    waiting.textContent = job.error || "Finding one with the usual winner, length and losses…";
    if (job.report && waiting.isConnected) player(job.report.frames, box);
  };
  box.addEventListener("close", () => job.forget());
  job.start();
}
