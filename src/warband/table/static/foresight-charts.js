// A forecast's and a balance's numbers as charts. Every figure's digits are the server's.
import { sideClass } from "./board-shapes.js";
import { emblem, flags, h } from "./dom.js";
import { view } from "./link.js";

const percent = (share) => `${share * 100}%`;
const sideIndex = (side) => view.sides.indexOf(side);
export const counted = (number) => number.toLocaleString("en");

// A bar out to the share, with a whisker over its interval.
function chanceBar({ share, low, high }, aim) {
  return h(".chance",
    h("i", { style: `width:${percent(share)}` }),
    h("b", { style: `left:${percent(low)};width:${percent(high - low)}` }),
    aim && h("u", { style: `left:${percent(aim)}` }));
}

export function columns(shares, label = () => "", title = () => null) {
  const tallest = Math.max(...shares);
  const column = (share, index) => h("", { title: title(index) }, h("span", h("i", { style: `height:${percent(share / tallest)}` })), h("small", label(index)));
  return h(".columns", shares.map(column));
}

function wins({ wins: sides, draws, battles }) {
  const row = ([side, chance]) =>
    h("li", { class: sideClass(sideIndex(side)) },
      h("span.who", emblem(sideIndex(side)), side), h("small.muted", chance.interval), h("strong", chance.text), chanceBar(chance));
  return [h("h3", "Wins, with 95% intervals"), h("ul.wins", sides.map(row)), draws > 0 && h("small.muted", `Nobody wins ${counted(draws)} of ${counted(battles)}.`)];
}

const MOST_COLUMNS = 14;

function rounds({ rounds: { mean, distribution }, battles }, midFight) {
  const usual = Object.keys(distribution).filter((length) => distribution[length] >= 0.004).map(Number);
  const [first, last] = [Math.min(...usual), Math.max(...usual)];
  const width = Math.ceil((last - first + 1) / MOST_COLUMNS);
  const shares = Array.from({ length: Math.ceil((last - first + 1) / width) }, () => 0);
  for (const length of usual) shares[Math.floor((length - first) / width)] += distribution[length];
  const heading = `${midFight ? "Rounds left, with this one" : "Rounds"}: about ${mean.toFixed(battles >= 10_000 ? 1 : 0)}`;
  return [h("h3", heading), columns(shares, (index) => String(first + index * width))];
}

function losses({ units, battles }) {
  const chance = (found) => h("td", { title: found.interval, class: flags({ muted: found.share < 0.005 }), style: `--share:${percent(found.share)}` }, found.text.replace("under ", "<").replace("over ", ">"));
  const row = ([name, unit]) => {
    const whole = unit.kind === "character";
    const [lost, full] = whole ? [unit.hp_lost.mean, unit.hp] : [unit.members_lost.mean, unit.members];
    const words = `${lost.toFixed(!whole && battles >= 10_000 ? 1 : 0)} of ${full} ${whole ? "hp" : unit.kind === "troop" ? "segments" : "members"}`;
    return h("tr", { class: sideClass(sideIndex(unit.side)) },
      h("th", { title: name }, emblem(sideIndex(unit.side)), " ", name),
      h("td", { title: `About ${unit.hp_lost.mean.toFixed(0)} of ${unit.hp} hp`, style: `--share:${percent(lost / full)}` }, words),
      chance(unit.falls), chance(unit.routs));
  };
  const heads = h("tr", ["Unit", "Loses", "Falls", "Routs"].map((head) => h("th", h("h3", head))));
  return h(".scrolls", h("table.losses", heads, units.map(row)));
}

export const forecastCharts = (report, midFight) => [wins(report), rounds(report, midFight), losses(report)];

export function balanceChart({ tried, target, side, squad, count }) {
  const row = (one) =>
    h("li", { class: flags({ best: one.count === count }), title: `${one.interval}, in ${counted(one.battles)} battles` },
      h("span", String(one.count)), chanceBar(one, target), h("span", one.text));
  return [h("h3", `${side} wins, by ${squad ? "squad size" : "number"}`), h("ul.tried", { class: sideClass(sideIndex(side)) }, tried.map(row))];
}
