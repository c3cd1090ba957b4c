// The roster, in the place of a battle's board and turn order. What each unit may do comes from its system.
import { addUnits } from "./adding.js";
import { exportCampaign } from "./campaign-file.js";
import { marchOut } from "./campaign-march.js";
import { drawCard } from "./card.js";
import { button, fill, flags, h, iconButton, kbd, keyedList, titled } from "./dom.js";
import { fields, formDialog } from "./form.js";
import { hand, names, onHand, stepForm, stepKey, touch, unitNamed } from "./hand.js";
import { removeBattle } from "./home.js";
import { act, request, send, view } from "./link.js";
import { PRINTER, printSheets } from "./printing.js";
import { regions, watchBattle } from "./shell.js";

const tiles = h(".camp-units");
const blank = h(".blank", h("h2", "An empty roster"), h("p", "Add the leaders, and then those who follow them."), button("Add units", addUnits, { class: "primary" }));
const hint = h("small.muted", "Click a card to edit, wound or heal it.");
const stage = h(".camp", { ariaLabel: "Roster" }, tiles, blank, hint);
const column = h("section.chronicle", { ariaLabel: "The campaign" });
regions.stage.append(stage);
regions.order.append(column);

// A few numbers are typed where they stand. Enter goes from each to the next, and after the last does the step.
function entry({ label, step, keys, ask }) {
  const inputs = ask.map((key) => h("input", { ariaLabel: titled(key), inputMode: "numeric", autocomplete: "off", placeholder: titled(key), title: stepKey(step, key).help }));
  inputs.slice(0, -1).forEach((input, place) => {
    input.onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), inputs[place + 1].focus()));
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = ask.map((key, place) => [key, inputs[place].value.trim() || null]);
    act(step, { ...keys, ...Object.fromEntries(typed) }, () => form.reset());
  };
  const more = optionsButton(label, () => stepForm(step, { ...keys, ...Object.fromEntries(ask.map((key, place) => [key, inputs[place].value])) }, label));
  const form = h("form.doing.typed", { onsubmit, ariaLabel: label }, inputs, h("span.doing", h("button.do", { type: "submit" }, label), more));
  return form;
}

const optionsButton = (label, open) => button("…", open, { ariaLabel: `Options for ${label}`, title: "With options" });

// It opens on how things stand, and sends only what the GM changes.
function askedForm({ label, step, keys, ask, values }) {
  const { keys: all, help } = view.system.steps[step];
  const form = fields(all.filter(({ name }) => name !== "unit"), { ...values, ...keys }, names(), ask);
  const filled = () => ({ ...keys, ...form.changed() });
  const foretold = h("output.foretold");
  form.element.oninput = async () => {
    const { result, error, rule } = await send("campaign_preview", { step, keys: filled() });
    foretold.textContent = result?.text ?? (rule ? error : "");
  };
  const box = formDialog(`${label}: ${keys.unit}`, [h("p.muted", help), form.element, foretold], label, (close) => act(step, filled(), close));
  box.querySelector(".is-name input")?.select();
}

function doing(offer) {
  const { label, step, keys, ask, targets, why_not } = offer;
  const { keys: all, modifies, help } = view.system.steps[step];
  if (ask.length && ask.every((key) => ["int", "amount"].includes(stepKey(step, key).kind))) return entry(offer);
  if (targets.length) {
    const chip = (target) => button(target, () => act(step, { ...keys, target }), { class: "chip", ariaLabel: `${label} → ${target}` });
    return h(".doing.aimed-at", h("span", label), targets.map(chip));
  }
  const options = !ask.length && (modifies.length > 0 || all.some((key) => !(key.name in keys)));
  return h(".doing", { class: flags({ barred: why_not }), title: why_not || help },
    button(label, () => (ask.length ? askedForm(offer) : act(step, keys)), { class: "do" }),
    options && optionsButton(label, () => stepForm(step, keys, label)));
}

// Those of a group who have nothing of their own to do are one card.
function grouped(rows) {
  const alike = (row) => (row.unit.group && !row.offers.length ? `${row.unit.group}/${row.away?.id}` : row.id);
  return [...Map.groupBy(rows, alike).values()].map((members) => {
    const [first] = members;
    if (members.length === 1) return first;
    const grid = members.map(({ name, unit }) => [name.replace(`${unit.group} `, "#"), unit.hp, unit.max_hp]);
    return { ...first, name: first.unit.group, unit: { ...first.unit, hp: null }, card: { ...first.card, grid } };
  });
}

function tile({ name, leader, card, offers, away, unit, picked }) {
  const onclick = (event) => event.target.closest("button, input, summary") || touch(name, event.shiftKey);
  const corner = iconButton(PRINTER, `Print ${name}`, () => printSheets([name]));
  const drawn = drawCard({ ...unit, side: leader ? `led by ${leader}` : unit.pc ? "PC" : "" }, { ...card, tables: [] }, { title: name, corner });
  const doings = away ? button(`Away in ${away.name}`, () => request("open", { battle: away.id })) : offers.map(doing);
  const states = flags({ picked, away, band: unit.kind !== "character" });
  return h("article.enlisted", { class: states, ariaLabel: name, onclick }, drawn, h(".doings", doings));
}

const update = keyedList(tiles, tile);

// After a fight, the keyboard goes to the first squad's accounts.
export const openAccounts = () => tiles.querySelector(".band input")?.focus();

function drawUnits() {
  if (!view.roster) return update([]);
  const band = ({ unit }) => Number(unit.kind === "character");
  const rows = view.roster.map((row) => ({ ...row, unit: { ...unitNamed(row.name), card: null } }));
  update(grouped(rows).map((row) => ({ ...row, picked: hand.picked.includes(row.name) })).sort((a, b) => band(a) - band(b)));
  [blank.hidden, hint.hidden] = [rows.length > 0, rows.length === 0];
}

// Steps that need nobody are for the whole camp, and so are those that need only a list of units.
function forEveryone([name, { who, keys, help }]) {
  const list = keys.find((key) => key.name === "unit" && key.kind === "units");
  if (who !== "camp" || keys.some((key) => key.required && key !== list) || !view.roster.length) return null;
  if (!list) return button(titled(name), () => act(name), { title: help });
  const able = view.roster.filter((row) => !row.away && row.offers.some((offer) => offer.step === name && !offer.why_not));
  return button(`${titled(name)}: everyone`, () => act(name, { unit: able.map((row) => row.name) }), { title: help, disabled: !able.length });
}

function drawColumn() {
  if (!view.roster) return;
  const fight = ({ id, name, open, round }) => h("li",
    button([h("span", name), open && h("span.tag", round ? `round ${round}` : "away")], () => request("open", { battle: id })),
    iconButton("close", `Delete ${name}`, () => removeBattle({ id, name })));
  fill(column,
    h("h2", "Fights"),
    h("ol", view.fights.length ? view.fights.map(fight) : h("li.muted", "None yet.")),
    h(".controls",
      button(["March out", kbd("⇧C")], () => marchOut(), { class: "primary" }),
      Object.entries(view.system.steps).map(forEveryone),
      button("Export the campaign", exportCampaign)));
}

watchBattle(["roster", "units", "fights"], () => {
  regions.stage.closest("main").classList.toggle("in-camp", Boolean(view.roster));
  regions.tools.querySelector("[aria-label=Battle] span").textContent = view.roster ? "Settings" : "Battle";
  drawUnits();
  drawColumn();
});
onHand(drawUnits);
