// The form for a new battle. It remembers the last one, since a GM runs the same game and party each week.
import { runLine } from "./dock.js";
import { fill, h } from "./dom.js";
import { formDialog } from "./form.js";
import { request, view } from "./link.js";
import { EVERYONE, prefer } from "./rolling.js";
import { moduleTicks, ticked } from "./toolbar.js";

const MAP_SIZE = [24, 16];

function entry(label, value, placeholder) {
  const input = h("input", { value, placeholder, autocomplete: "off" });
  return [h("label.field", h("span", label), input), () => input.value.trim()];
}

function choice(label, about, checked) {
  const box = h("input", { type: "checkbox", checked });
  return [h("label.tick", box, h("span", label, h("small", about))), () => box.checked];
}

// `read` gives the system's name and its ticked modules.
export function systemPicker(last = {}) {
  const { systems } = view.shelf;
  const modules = h("");
  let system;
  const pick = (one) => {
    system = one;
    const chosen = (one.name === last.system && last.rules) || one.default_modules;
    fill(modules, Object.keys(one.modules).length > 0 && [h("h3", "Modules"), moduleTicks(one.modules, chosen)]);
  };
  pick(systems.find((one) => one.name === last.system) ?? systems[0]);
  const option = (one) => h("label.tick", h("input", { type: "radio", name: "system", checked: one === system, onchange: () => pick(one) }), one.title);
  const read = () => ({ system: system.name, rules: modules.children.length ? ticked(modules) : undefined });
  return { element: [h("", h("h3", "System"), systems.map(option)), modules], read };
}

export function newBattle() {
  const last = JSON.parse(localStorage.newBattle ?? "{}");
  const game = systemPicker(last);
  const [nameField, name] = entry("Name", "", "A new battle");
  const [partyField, party] = entry("Players' characters, clockwise", last.party, "Mira, Oswin, Tam");
  const [foesField, foes] = entry("Their foes", "", "7 goblins ac13 hp3 d6, an ogre");
  const [mapTick, mapped] = choice("Play on a map", "Otherwise the sides face each other as cards.", last.mapped);
  const [diceTick, real] = choice("We roll real dice", "Otherwise Warband rolls.", last.real);
  const content = [nameField, game.element, h("", h("h3", "The table"), h(".ticks", mapTick, diceTick)), h(".pair-of", partyField, foesField)];

  formDialog("New battle", content, "Begin", async (close) => {
    const setup = { ...game.read(), name: name() || null, map: mapped() ? { size: MAP_SIZE } : null };
    if (!(await request("new", { setup }))) return;
    localStorage.newBattle = JSON.stringify({ ...game.read(), party: party(), mapped: mapped(), real: real() });
    close();
    if (real()) await prefer({ real_dice: { sides: [EVERYONE] } });
    if (party() && !(await runLine(`pc ${party()}`))) return;
    if (foes()) runLine(`add ${foes()}`);
  });
}

// The game's name, which is a system's title up to its colon.
export const systemTag = (name) => h("span.tag.plain", view.shelf.systems.find((one) => one.name === name)?.title.split(":")[0] ?? name);
