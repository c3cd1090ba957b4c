// Who this phone is, and which units it takes.
import { sideClass } from "./board-shapes.js";
import { toggle } from "./card.js";
import { button, dialog, emblem, fill, h } from "./dom.js";
import { unitNamed } from "./hand.js";
import { base, request, view, watch } from "./link.js";
import { addTool, inBattle } from "./shell.js";
import { switchTheme } from "./theme.js";

localStorage.player ??= [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const hello = () => request("hello", { player: localStorage.player, name: localStorage.playerName ?? "" });
watch(["screen"], () => view.screen === "greeting" && hello());

// A character comes with those that it leads. They can also be taken by themselves.
function choices(taken = () => {}) {
  const free = view.free.map(unitNamed).filter((unit) => unit.status !== "disbanded");
  const choice = (unit) => {
    const led = free.filter((other) => other.leader === unit.name).map((other) => other.name);
    const about = led.length ? `with ${led.join(", ")}` : unit.leader && `follows ${unit.leader}`;
    const take = async () => (await request("take", { unit: unit.name })) && taken();
    const properties = { class: `seat ${sideClass(unit.side_index)}`, ariaLabel: `Take ${unit.name}` };
    return button([emblem(unit.side_index), h("b", unit.name), h("small.muted", about)], take, properties);
  };
  return h(".seats", free.sort((a, b) => b.pc - a.pc).map(choice));
}

const chooser = h("section.wb.chooser", { hidden: true, ariaLabel: "Take a unit" });
document.body.append(chooser);
let watching = false;

function drawChooser() {
  chooser.hidden = !inBattle() || view.yours.length > 0 || watching;
  if (chooser.hidden) return fill(chooser);
  fill(chooser,
    h("p.muted", view.setup.name),
    h("h1", "Who are you playing?"),
    view.free.length ? choices() : h("p", "No unit is free. The GM can hand you one."),
    h("footer",
      button("Just watch", () => ((watching = true), drawChooser())),
      button("Use as the shared screen", () => location.assign(`${base}players/screen`))));
}

watch(["battle"], () => (watching = false));
watch(["screen", "battle", "yours", "free"], drawChooser);

function menu() {
  const rename = ({ target }) => ((localStorage.playerName = target.value), hello());
  const leave = async () => (await request("leave")) && ((watching = false), drawChooser(), box.close());
  const box = dialog("Your seat", h(".content",
    h("label.field", h("span", "Your name, for the GM"), h("input", { value: localStorage.playerName ?? "", maxLength: 30, onchange: rename })),
    view.free.length > 0 && [h("h3", "Free to take"), choices(() => box.close())],
    h(".buttons",
      button("Light or dark", switchTheme, { autofocus: true }),
      view.yours.length > 0 && button("Give up my units", leave, { class: "danger" }))));
  // The keyboard would cover the dialog.
  document.activeElement.blur();
}

const dice = h("span");
addTool({ label: "Your seat", picture: "settings", compact: true, run: menu }).before(dice);
watch(["real_dice", "yours"], () =>
  fill(dice, view.yours?.length > 0 && toggle("my_dice", view.real_dice, () => request("roll", { real_dice: !view.real_dice }))));
