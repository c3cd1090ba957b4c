// A unit at a glance. `unit` is one of the view's units, and `card` is the engine's Card. Any part may be missing.
import { sideClass } from "./board-shapes.js";
import { button, emblem, flags, h, titled } from "./dom.js";

export function healthBar(hp, full, marks = []) {
  if (hp == null || !full) return null;
  const share = hp / full;
  const level = h("i", { class: flags({ hurt: share <= 0.5, dying: share <= 0.25 }), style: `width:${share * 100}%` });
  const ticks = marks.map((mark) => h("b", { style: `left:${(mark / full) * 100}%`, title: `Threshold: ${mark} hp` }));
  return h(".bar", { class: flags({ marked: marks.length }) }, level, ticks);
}

function pips([standing, full], kind) {
  const noun = kind === "troop" ? "segments" : "members";
  const each = Array.from({ length: full > 60 ? 0 : full }, (_, i) => h("i", { class: flags({ lost: i >= standing }) }));
  return h(".pips", { class: noun }, each, h("span", `${standing} of ${full} ${noun}`));
}

function hpGrid(rows) {
  const member = ([name, hp, full]) =>
    h(".member", { class: flags({ lost: hp <= 0 }), title: `${name}: ${hp} of ${full} hp` },
      h("span", name), h("b", hp), healthBar(hp, full));
  return h(".hp-grid", rows.map(member));
}

export function conditionTags(unit, onEnd) {
  const tags = Object.entries(unit.conditions ?? {}).map(([name, value]) => {
    const text = (value > 1 ? `${name} ${value}` : name) + (unit.ends?.[name] ? `, to round ${unit.ends[name]}` : "");
    return onEnd ? button([text, " ×"], () => onEnd(name), { class: "tag", title: `End ${name}` }) : h("span.tag", text);
  });
  const status = unit.status === "waiting" ? `arrives in round ${unit.arrives}` : unit.status;
  const plain = [unit.status !== "active" && status, unit.hidden && "hidden"].filter(Boolean);
  return [...plain.map((text) => h("span.tag.plain", text)), ...tags];
}

// Hit points, and the members as pips or a grid.
export function body(unit, card) {
  const full = card.full_hp || unit.max_hp;
  const marks = card.marks?.length ? h("small.muted", `Thresholds ${card.marks.join(", ")}`) : null;
  return [
    unit.hp != null && h(".health", healthBar(unit.hp, full, card.marks), h("span.hp", h("b", unit.hp), ` / ${unit.max_hp} hp`)),
    unit.hp == null && unit.health != null && h(".health", healthBar(unit.health, 1), h("span.hp", unit.state)),
    card.grid?.length ? hpGrid(card.grid) : card.pips && h(".spread", pips(card.pips, unit.kind), marks),
  ];
}

export const toggle = (name, on, onclick, title) =>
  button(titled(name), onclick, { title, class: "switch", role: "switch", ariaChecked: String(Boolean(on)) });

export const switches = (card, onSwitch) =>
  Object.entries(card.switches ?? {}).map(([name, on]) => toggle(name, on, () => onSwitch(name, !on)));

function numberLine([label, value, sum]) {
  const wide = flags({ wide: label.length + value.length > 17 });
  const words = [h("span", label), h("b", value)];
  if (!sum) return h(".stat", { class: wide }, words);
  return h("details.stat", { class: wide, title: sum }, h("summary", words), h("small", sum));
}

function table([title, heads, values]) {
  const cells = (tag, texts) => h("tr", texts.map((text) => h(tag, text)));
  return h("details.aside", h("summary", title), h("table", cells("th", heads), cells("td", values)));
}

export function drawCard(unit, card, { title = unit.name, notes = [], onSwitch, onEnd, corner } = {}) {
  const tags = [conditionTags(unit, onEnd), onSwitch ? switches(card, onSwitch) : []].flat();
  return h("section.card", { class: sideClass(unit.side_index), ariaLabel: "Card" },
    h("header", emblem(unit.side_index), h("h2", title), h("span.muted", unit.side), corner),
    body(unit, card),
    tags.length > 0 && h(".tags", tags),
    h(".stats", (card.lines ?? []).map(numberLine)),
    (card.tables ?? []).map(table),
    notes.length > 0 && h("details.aside", h("summary", "Notes"), notes.map((note) => h("p", h("b", note.name), " ", note.text))));
}
