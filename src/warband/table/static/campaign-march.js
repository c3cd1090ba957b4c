// Choosing who marches out, and into what.
import { runLine } from "./dock.js";
import { button, chooseFile, fill, h } from "./dom.js";
import { formDialog } from "./form.js";
import { request, view } from "./link.js";
import { ticked } from "./toolbar.js";

// Empty where there is nothing to choose.
export function sidePicker({ sides = [], side }, onchange) {
  const list = h("select", { ariaLabel: "Side", onchange }, sides.map((name) => h("option", { selected: name === side, value: name }, name)));
  return { element: sides.length > 1 && h("label.field", h("span", "Side"), list), read: () => (sides.length > 1 ? list.value : null) };
}

// From the roster into a new fight or, given a campaign, into the open battle.
export async function marchOut(campaign) {
  const id = campaign?.id ?? view.battle;
  const mustered = await request("campaign_muster", { campaign: id });
  if (!mustered) return;
  const who = h(".checks", mustered.units.map((name) => h("label", h("input", { type: "checkbox", value: name, checked: true }), name)));
  const go = async (to, side) => (await request("campaign_march", { campaign: id, units: ticked(who), side, to })) && (box.close(), true);
  const note = mustered.units.length ? "A unit brings its leader. One of the same name in the fight gives up its place." : "Nobody on the roster can go.";
  const { content, submit, others } = (campaign ? thisBattle : newFight)(mustered, go);
  const unfit = mustered.unfit.length > 0 && h("p", `Not fit to march: ${mustered.unfit.join(", ")}.`);
  const title = campaign ? `March in from ${campaign.name}` : "March out";
  const box = formDialog(title, [content, h("h3", "Who goes"), who, unfit, h("small.muted", note)], "March", submit, others);
}

function thisBattle(mustered, go) {
  const side = sidePicker(mustered);
  return { content: side.element, submit: () => go({}, side.read()) };
}

function newFight({ examples }, go) {
  const name = h("input", { placeholder: `Fight ${view.fights.length + 1}`, autocomplete: "off", autofocus: true });
  const foes = h("input", { placeholder: "7 goblins ac13 hp3 d6, an ogre", autocomplete: "off" });
  const mapped = h("input", { type: "checkbox" });
  const empty = [h(".pair-of", h("label.field", h("span", "Name"), name), h("label.field", h("span", "Their foes"), foes)), h("label.tick", mapped, "Play on a map")];
  const details = h("", empty);
  let example, side;
  const pick = (one) => {
    [example, side] = [one, one && sidePicker(one)];
    fill(details, one ? [h("p.muted", one.about), side.element] : empty);
  };
  const option = (one) => h("label", h("input", { type: "radio", name: "field", checked: !one, onchange: () => pick(one) }), one?.name ?? "An empty field");
  async function submit() {
    if (example) return go({ example: example.example }, side.read());
    const went = await go({ name: name.value.trim() || name.placeholder, mapped: mapped.checked }, null);
    if (went && foes.value.trim()) runLine(`add ${foes.value.trim()}`);
  }
  const intoFile = () => chooseFile(".yaml,.yml,.json", async (file) => go({ text: await file.text(), name: file.name }, null));
  return { content: [h("h3", "Where"), h(".checks", [null, ...examples].map(option)), details], submit, others: button("Into an encounter file", intoFile) };
}
