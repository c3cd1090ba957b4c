// The forecast panel: how the fight is likely to go from here, and what would balance it.
import { button, fill, flags, h, kbd } from "./dom.js";
import { balanceChart, counted, forecastCharts } from "./foresight-charts.js";
import { createJob, figures, keepFigures } from "./foresight-jobs.js";
import "./foresight-odds.js";
import { showTypical } from "./foresight-replay.js";
import { hand } from "./hand.js";
import { act, request, view, watch } from "./link.js";
import { addKey, addPanel, watchBattle } from "./shell.js";

const CHART = "M4 20h16M7 20v-7M12 20V5M17 20V10";
const SIZES = [1_000, 10_000, 100_000, 1_000_000];
const FEWEST_SHOWN = 30;
const FIGURES = { ac: "AC", hp: "HP", damage_per_round: "Damage a round" };

const forecast = createJob("forecast", () => drawForecast());
const balance = createJob("balance", () => drawBalance());
let unnumbered = [];
let midFight = false;

const options = (select, values, label = String) => {
  const chosen = select.value;
  if (values.length === select.length && values.every((value, index) => value === select[index].value)) return;
  fill(select, values.map((value) => h("option", { value }, label(value))));
  if (values.includes(chosen)) select.value = chosen;
};
const size = h("select", { ariaLabel: "Battles", onchange: () => (size.blur(), run()) });
options(size, SIZES, (number) => `${counted(number)} battles`);
size.value = 10_000;
const [status, charts, caveats, found] = [h(".status"), h(".charts"), h(".caveats"), h(".charts")];
const runner = button("", () => (forecast.running ? forecast.stop() : run()));
const asking = h("form.figures", { onsubmit: takeFigures });
const [vary, side] = [h("select", { ariaLabel: "Unit to vary" }), h("select", { ariaLabel: "Side" })];
const aim = h("input.short", { type: "number", min: 1, max: 99, value: 70, required: true, ariaLabel: "Chance, in percent" });
const finder = h("button", { type: "submit" });
const sentence = h("form.sentence", { onsubmit: findBalance }, "How many", vary, "give", side, h("span", "a chance of", aim, "%?", finder));
const forecasting = h(".part", h(".buttons", size, runner, button(["A typical battle", kbd("⇧T")], typical)), status, charts, caveats);
const balancing = h(".part.balancing", h("h2", "Balance"), sentence, found);

// Calls `then` once every PC has the figures that a forecast needs.
async function withFigures(then) {
  const answer = await request("unnumbered");
  if (!answer || panel.element.hidden) return;
  unnumbered = answer.units;
  if (unnumbered.some(([name, keys]) => keys.some((key) => !figures.get(name)?.[key]))) return askFigures();
  asking.hidden = true;
  forecasting.hidden = balancing.hidden = false;
  then();
}

function askFigures() {
  forecast.forget();
  balance.forget();
  const field = (name, key) =>
    h("input", { type: "number", min: 1, max: 9999, required: true, value: figures.get(name)?.[key] ?? "", ariaLabel: `${name}: ${FIGURES[key]}`, "data-unit": name, "data-key": key });
  const row = ([name, keys]) => [h("b", name), Object.keys(FIGURES).map((key) => (keys.includes(key) ? field(name, key) : h("span.muted", "known")))];
  fill(asking,
    h("p", "A forecast needs rough figures for these PCs. Damage a round is the average, misses included. The battle itself is not changed."),
    h(".grid", h("span"), Object.values(FIGURES).map((label) => h("h3", label)), unnumbered.map(row)),
    h("button.primary", { type: "submit" }, "Forecast"));
  asking.hidden = false;
  forecasting.hidden = balancing.hidden = true;
  ([...asking.querySelectorAll("input")].find((input) => !input.value) ?? asking.querySelector("input")).focus();
}

function takeFigures(event) {
  event.preventDefault();
  for (const { dataset, value } of asking.querySelectorAll("input")) figures.set(dataset.unit, { ...figures.get(dataset.unit), [dataset.key]: Number(value) });
  keepFigures();
  document.activeElement.blur();
  run();
}

function run() {
  withFigures(() => {
    midFight = view.round > 0;
    forecast.start({ battles: Number(size.value) });
  });
}

function typical() {
  open();
  withFigures(showTypical);
}

function findBalance(event) {
  event.preventDefault();
  finder.focus();
  if (balance.running) balance.stop();
  else withFigures(() => balance.start({ vary: vary.value, side: side.value, target: aim.value / 100 }));
}

const outOfDate = () => h("p.warnings", { role: "status" }, "Out of date: the battle has moved on.");
const failure = (job) => job.error && h("p.warnings", { role: "alert" }, job.error);

const guess = ([name, keys]) => `${name} (${keys.map((key) => `${FIGURES[key]} ${figures.get(name)?.[key]}`).join(", ")})`;

function drawForecast() {
  const { report, running } = forecast;
  const shown = report && report.battles >= FEWEST_SHOWN;
  fill(runner, running ? "Stop" : ["Run again", kbd("⇧R")]);
  runner.className = flags({ primary: forecast.stale() && !running });
  const unfinished = report && report.battles < report.asked;
  const progress = (running || unfinished) && h(".progress",
    h("progress", { max: report?.asked ?? 1, value: report?.battles ?? 0 }), h("small.muted", `${counted(report?.battles ?? 0)} fought${running ? "" : ", and stopped"}`));
  fill(status, failure(forecast), forecast.stale() && outOfDate(), progress);
  forecasting.ariaBusy = String(running);
  charts.classList.toggle("stale", forecast.stale());
  fill(charts, shown && forecastCharts(report, midFight));
  const guessed = unnumbered.length > 0 && h("p", `Only your rough figures stand for ${unnumbered.map(guess).join(", ")}. `, button("Change them", askFigures, { class: "chip" }));
  const left = shown && [h("h3", "What this leaves out"), h("p", report.leaves_out), h("ul", report.ignored.map((line) => h("li", line)))];
  fill(caveats, left, guessed);
}

function drawBalance() {
  const { report, running } = balance;
  fill(finder, running ? "Stop" : "Find");
  balancing.ariaBusy = String(running);
  const done = () => (balance.forget(), run());
  const apply = report?.change && !balance.stale() && button(`Make it ${report.count}`, () => act(...report.change, done), { class: flags({ primary: report.reached }) });
  const verdict = report?.done && h(".answer", h("p", report.verdict), apply, !report.change && h("span.muted", "That is how it stands."));
  fill(found, failure(balance), balance.stale() && outOfDate(), verdict, report && balanceChart(report));
  if (report && !balance.stale()) balancing.scrollIntoView({ block: "nearest" });
}

function drawChoices() {
  const standing = view.units.filter((unit) => unit.status === "active" || unit.status === "waiting");
  const party = (standing.find((unit) => unit.pc) ?? standing[0])?.side;
  const varied = standing.filter((unit) => !unit.pc && !unit.carried).sort((a, b) => (a.side === party) - (b.side === party));
  options(vary, [...new Set(varied.map((unit) => unit.group ?? unit.name))]);
  options(side, [...new Set([party, ...standing.map((unit) => unit.side)])].filter(Boolean));
  finder.disabled = !varied.length;
}

const panel = addPanel({
  label: "Forecast",
  picture: CHART,
  key: "F",
  rank: 25,
  draw(content) {
    content.classList.add("foresight");
    asking.hidden = true;
    fill(content, asking, forecasting, balancing);
    drawChoices();
    drawForecast();
    drawBalance();
    if (forecast.stale() || forecast.report?.battles !== Number(size.value)) run();
  },
  onClose: () => (forecast.stop(), balance.stop()),
});
const open = () => panel.element.hidden && panel.show(true);

watch(["battle"], () => (forecast.forget(), balance.forget(), panel.show(false)));
watchBattle(["revision"], () => {
  if (panel.element.hidden) return;
  drawChoices();
  // Once they are marked out of date, a step changes nothing in them.
  if (!charts.matches(".stale")) drawForecast();
  if (balance.report) drawBalance();
});
addKey("R", "Forecast again", () => void (panel.element.hidden ? open() : run()));
addKey("T", "Show a typical battle", typical);
addKey("B", "Balance the fight", () => {
  open();
  const unit = view.units.find(({ name, group }) => hand.picked[0] === name || hand.picked[0] === group);
  if (unit && !unit.pc && !unit.carried) vary.value = unit.group ?? unit.name;
  aim.focus();
  aim.select();
});
