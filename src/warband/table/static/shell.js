// The GM's screen: its regions, and the lists that features add their buttons, panels and keys to.
import { button, dismiss, h, icon, iconButton } from "./dom.js";
import { view, watch } from "./link.js";

export const regions = {
  title: h(".title"),
  tools: h("nav.tools", { ariaLabel: "Tools" }),
  order: h("aside.order", { ariaLabel: "Turn order" }),
  stage: h(".stage"),
  dock: h(".dock"),
  side: h("aside.sidebar"),
  home: h("main.wb.home", { hidden: true }),
};
const { title, tools, order, stage, dock, side, home } = regions;
const battle = h("main.wb.battle", { hidden: true }, h("header.top", title, tools), order, h(".middle", stage, dock), side);
document.body.append(home, battle);

export const inBattle = () => view.screen === "battle";
export const watchBattle = (keys, draw) => watch(["battle", ...keys], (changes) => inBattle() && draw(changes));

watch(["screen", "battle", "setup"], () => {
  [home.hidden, battle.hidden] = [inBattle(), !inBattle()];
  document.title = inBattle() && view.setup.name ? `${view.setup.name} · Warband` : "Warband";
  history.replaceState(null, "", `?battle=${inBattle() ? view.battle : ""}`);
});

export const shortcuts = [];

// `keys` are as in KeyboardEvent.key, with "Ctrl+" in front if need be. With no `label`, the help leaves it out.
export function addKey(keys, label, run) {
  shortcuts.push({ keys: [keys].flat(), label, run });
}

// Lower ranks stand further left. `compact` shows only the icon. `about` stands for the label in the help.
export function addTool({ label, about = label, picture, key, run, rank = 50, compact = false }) {
  const hint = { title: key ? `${about} (${[key].flat()[0]})` : about };
  const tool = compact ? iconButton(picture, label, run, hint) : button([icon(picture), h("span", label)], run, { class: "quiet", ariaLabel: label, ...hint });
  tool.dataset.rank = rank;
  tools.insertBefore(tool, [...tools.children].find((other) => Number(other.dataset.rank) > rank) ?? null);
  if (key) addKey(key, about, run);
  return tool;
}

// Does what this key would.
export const press = (key) => shortcuts.find(({ keys }) => keys.includes(key)).run();

const escapes = [];

// Escape goes to the first of these that returns true, by rank.
export function onEscape(rank, run) {
  escapes.push({ rank, run });
  escapes.sort((a, b) => a.rank - b.rank);
}

// A drawer over the board, with a button that opens it. `draw(element)` runs on opening, and when `keys` change.
export function addPanel({ draw, keys = [], onClose, ...tool }) {
  const content = h(".content");
  const header = h("header", h("h2", tool.label), iconButton("close", "Close", () => show(false)));
  const element = h("section.drawer", { hidden: true, ariaLabel: tool.label }, header, content);
  const opener = addTool({ ...tool, run: () => show(element.hidden) });
  function show(open) {
    element.hidden = !open;
    opener.ariaPressed = String(open);
    if (open) draw(content);
    else onClose?.();
  }
  stage.append(element);
  watchBattle(keys, () => element.hidden || draw(content));
  onEscape(30, () => !element.hidden && (show(false), true));
  return { show, element };
}

// A dialog that has just closed keeps the focus until the next frame.
export const typing = (event) => event.target.matches?.(":is(input:not([type=checkbox]), textarea, select):not(dialog:not([open]) *)");

document.addEventListener("keydown", (event) => {
  if (!inBattle() || document.querySelector("dialog[open]") || event.altKey) return;
  if (event.key === "Escape") {
    dismiss();
    if (!escapes.some(({ run }) => run())) document.activeElement.blur();
    return;
  }
  const held = event.ctrlKey || event.metaKey;
  // Caps Lock must not turn one shortcut into another.
  const letter = /^[a-z]$/i.test(event.key) && (event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase());
  const key = (held ? "Ctrl+" : "") + (letter || event.key);
  // A refused line comes back selected, and is as good as empty to these keys.
  const { value, selectionStart, selectionEnd } = event.target;
  const idle = held ? value === "" : ["!", "?", "/"].includes(key) && (value === "" || selectionEnd - selectionStart === value?.length);
  if ((typing(event) && !idle) || event.defaultPrevented) return;
  const found = shortcuts.find(({ keys }) => keys.includes(key));
  if (found && found.run(event) !== false) event.preventDefault();
});
