// The first screen: saved battles, the examples, and a new battle.
import { openFile } from "./adding.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
import { formDialog } from "./form.js";
import { request, view, watch } from "./link.js";
import { regions } from "./shell.js";
import { moduleTicks, switchTheme, ticked } from "./toolbar.js";

// Other features append their own sections to this.
export const extras = h("");

function newBattle() {
  const { systems } = view.shelf;
  let system = systems[0];
  const modules = h("");
  const pick = (one) => {
    system = one;
    fill(modules, Object.keys(one.modules).length > 0 && [h("h3", "Modules"), moduleTicks(one.modules, one.default_modules)]);
  };
  const option = (one) => h("label.tick", h("input", { type: "radio", name: "system", checked: one === system, onchange: () => pick(one) }), one.title);
  const name = h("input", { placeholder: "A new battle", autocomplete: "off" });
  const mapped = h("input", { type: "checkbox" });
  pick(system);
  const content = [h("label.field", h("span", "Name"), name), h("h3", "System"), h("", systems.map(option)), modules, h("h3", "Map"), h("label.tick", mapped, "Play on a map")];
  formDialog("New battle", content, "Begin", async (close) => {
    const setup = { system: system.name, name: name.value.trim() || null, map: mapped.checked ? { size: [24, 16] } : null };
    if (modules.children.length) setup.rules = ticked(modules);
    if (await request("new", { setup })) close();
  });
}

function remove({ id, name }) {
  const warning = h("p", `This deletes ${name || "the battle"} and its history. It cannot be undone.`);
  formDialog("Delete this battle?", warning, "Delete", async (close) => (await request("delete", { battle: id })) && close());
}

function saved(battle) {
  const { id, name, system, round, updated } = battle;
  const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const inside = [h("b", name || "A new battle"), h("span.tag.plain", system), h("span", round ? `Round ${round}` : "Setting up"), h("span.muted", when)];
  return h("li", button(inside, () => request("open", { battle: id })), iconButton("close", `Delete ${name || "the battle"}`, () => remove(battle)));
}

const example = ({ example: key, name, system, about }) =>
  button([h("span.tag.plain", system), h("b", name), h("span.muted", about)], () => request("example", { name: key }), { class: "example" });

watch(["screen", "battles"], () => {
  if (view.screen !== "home") return;
  fill(regions.home, h(".sheet",
    h("header", icon("home"), h("", h("h1", "Warband"), h("p.muted", "A squad's turn, as quick as one character's.")),
      button("New battle", newBattle, { class: "primary" }), button("Open a file", openFile), iconButton("theme", "Light or dark", switchTheme)),
    view.battles.length > 0 && [h("h2", "Your battles"), h("ul.saved", { ariaLabel: "Your battles" }, view.battles.map(saved))],
    extras,
    h("h2", "Examples"),
    h("section.examples", { ariaLabel: "Examples" }, view.shelf.examples.map(example))));
});
