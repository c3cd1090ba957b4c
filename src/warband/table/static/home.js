// The first screen: saved battles, the examples, and a new battle.
import { openFile } from "./adding.js";
import { button, fill, h, icon, iconButton, kbd } from "./dom.js";
import { formDialog } from "./form.js";
import { request, view, watch } from "./link.js";
import { newBattle, systemTag } from "./new-battle.js";
import { regions, typing } from "./shell.js";
import { switchTheme } from "./theme.js";
import { thumbnail } from "./thumbnail.js";

// Other features append their own sections to this.
export const extras = h("");

export function removeBattle({ id, name }) {
  const warning = h("p", `This deletes ${name || "the battle"} and its history. It cannot be undone.`);
  formDialog("Delete this battle?", warning, "Delete", async (close) => (await request("delete", { battle: id })) && close());
}

function saved(battle) {
  const { id, name, system, round, updated } = battle;
  const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const inside = [h("b", name || "A new battle"), systemTag(system), h("span", round ? `Round ${round}` : "Setting up"), h("span.muted", when)];
  return h("li", button(inside, () => request("open", { battle: id })), iconButton("close", `Delete ${name || "the battle"}`, () => removeBattle(battle)));
}

const example = (one) =>
  button([thumbnail(one), h(".spread", h("b", one.name), systemTag(one.system)), h("span.muted", one.about)],
    () => request("example", { name: one.example }), { class: "example" });

document.addEventListener("keydown", (event) => {
  const free = view.screen === "home" && !typing(event) && !event.ctrlKey && !event.metaKey && !document.querySelector("dialog[open]");
  const run = free && { n: newBattle, l: switchTheme }[event.key.toLowerCase()];
  if (run) (event.preventDefault(), run());
});

watch(["screen", "battles"], () => {
  if (view.screen !== "home") return;
  // A campaign lists its own, but for those that are under way.
  const battles = view.battles.filter((battle) => !battle.campaign || battle.round);
  fill(regions.home, h(".sheet",
    h("header", icon("home"), h("", h("h1", "Warband"), h("p.muted", "A squad's turn, as quick as one character's.")),
      button(["New battle", kbd("N")], newBattle, { class: "primary" }), button("Open a file", openFile), iconButton("theme", "Light or dark", switchTheme)),
    battles.length > 0 && [h("h2", "Your battles"), h("ul.saved", { ariaLabel: "Your battles" }, battles.map(saved))],
    extras,
    h("h2", "Examples"),
    h("section.examples", { ariaLabel: "Examples" }, view.shelf.examples.map(example))));
});
