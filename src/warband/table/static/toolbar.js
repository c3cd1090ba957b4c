// The top of the screen: the battle's name, its settings, undo and the theme.
import { button, download, fill, h, iconButton, titled } from "./dom.js";
import { fields, formDialog } from "./form.js";
import { names } from "./hand.js";
import { act, change, request, view } from "./link.js";
import { addKey, addTool, regions, watchBattle } from "./shell.js";
import { switchTheme } from "./theme.js";

export function tick(label, checked, about) {
  const box = h("input", { type: "checkbox", checked, value: label });
  return h("label.tick", box, h("span", titled(label), about && h("small", about)));
}
export const ticked = (element) => [...element.querySelectorAll("input:checked")].map((box) => box.value);
export const moduleTicks = (modules, chosen) => h(".ticks", Object.entries(modules).map(([name, about]) => tick(name, chosen.includes(name), about)));

async function exportBattle() {
  const exported = await request("export");
  if (exported) download(`${view.setup.name || "battle"}.yaml`, new Blob([exported.text], { type: "application/yaml" }));
}

export function settings() {
  const keys = view.system.steps.setup.keys.filter((key) => key.name !== "rules" && (key.kind !== "record" || key.keys.length));
  const players = view.units.filter((unit) => unit.pc).map((unit) => unit.name);
  const form = fields(keys, view.setup, names());
  form.element.querySelector(".is-names input").placeholder = `Clockwise: ${players.join(", ")}`;
  const modules = moduleTicks(view.system.modules, view.setup.rules ?? []);
  const before = String(ticked(modules));
  const submit = (close) => {
    const changed = { ...form.changed(), ...(String(ticked(modules)) !== before && { rules: ticked(modules) }) };
    if (Object.keys(changed).length) act("setup", changed, close);
    else close();
  };
  const end = view.round > 0 && button("End the fight", () => act("end", {}, () => box.close()));
  const content = [form.element, modules.children.length > 0 && [h("h3", "Modules"), modules]];
  const box = formDialog(view.roster ? "This campaign" : "This battle", content, "Save", submit, button("Export as a file", exportBattle), end);
}

addTool({ label: "Battle", about: "Name, seats, modules, export", picture: "settings", key: ",", rank: 40, run: settings });
const undo = addTool({ label: "Undo", picture: "undo", key: ["u", "Ctrl+z"], rank: 80, compact: true, run: () => change("undo") });
const redo = addTool({ label: "Redo", picture: "redo", key: ["y", "Ctrl+y", "Ctrl+Z"], rank: 81, compact: true, run: () => change("redo") });
addTool({ label: "Light or dark", picture: "theme", key: "l", rank: 90, compact: true, run: switchTheme });
addKey("O", "All battles", () => request("home"));

watchBattle(["history"], () => ([undo.disabled, redo.disabled] = [!view.history.undo, !view.history.redo]));
watchBattle(["setup"], () =>
  fill(regions.title, iconButton("home", "All battles", () => request("home")), h("h1", view.setup.name || "A new battle"), h("span.muted", view.system.title)));
