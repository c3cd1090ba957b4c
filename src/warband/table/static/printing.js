// The print button: sheets of things as they stand now, as a PDF.
import { button, dialog, download, h } from "./dom.js";
import { hand } from "./hand.js";
import { request, view } from "./link.js";
import { addTool } from "./shell.js";

export const PRINTER = "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z";
const PAPERS = { a4: "A4", letter: "Letter" };
const usualPaper = () => localStorage.paper ?? (/-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");

export async function printSheets(units, blank = false) {
  const name = blank ? "Blank sheet" : units.length === 1 ? units[0] : view.setup.name || "Sheets";
  const printed = await request("sheets", { units, paper: usualPaper(), blank });
  if (printed) download(`${name}.pdf`, new Blob([Uint8Array.from(atob(printed.pdf), (byte) => byte.charCodeAt(0))], { type: "application/pdf" }));
  return printed;
}

function choose() {
  const picked = hand.picked.length ? hand.picked : view.focus ? [view.focus.name] : [];
  const option = (label, units, blank, first) =>
    button(label, async () => (await printSheets(units, blank)) && box.close(), first ? { class: "primary", autofocus: true } : {});
  const paper = ([name, label]) =>
    h("label", h("input", { type: "radio", name: "paper", checked: name === usualPaper(), onchange: () => (localStorage.paper = name) }), label);
  const only = picked.length > 0 && option(picked.length > 2 ? `The ${picked.length} selected` : `Only ${picked.join(" and ")}`, picked, false, hand.picked.length > 0);
  const box = dialog("Print sheets", h(".content",
    h(".buttons", only, view.units.length > 0 && option("Every unit", [], false, !hand.picked.length), option("A blank sheet", [], true)),
    h(".checks", Object.entries(PAPERS).map(paper)),
    h("p.muted", "A PDF of things as they stand now. It shows hidden units and enemies' numbers too.")));
  box.querySelector(".primary")?.focus();
}

addTool({ label: "Print", picture: PRINTER, key: "p", rank: 70, compact: true, run: choose });
