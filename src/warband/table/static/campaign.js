// Campaigns: their list on the first screen, and a battle's tie to its roster.
import { importCampaign } from "./campaign-file.js";
import { marchOut } from "./campaign-march.js";
import "./campaign-roster.js";
import { summarise } from "./campaign-summary.js";
import { button, chooseFile, fill, h, iconButton } from "./dom.js";
import { formDialog } from "./form.js";
import { extras } from "./home.js";
import { request, view, watch } from "./link.js";
import { systemPicker, systemTag } from "./new-battle.js";
import { addTool, regions, watchBattle } from "./shell.js";

const BANNER = "M6 21V3M6 4h13l-3.5 4.5L19 13H6";

function newCampaign() {
  const name = h("input", { autocomplete: "off", required: true });
  const game = systemPicker();
  const submit = async (close) => (await request("campaign_new", { name: name.value.trim(), ...game.read() })) && close();
  formDialog("New campaign", [h("label.field", h("span", "Name"), name), game.element], "Begin", submit);
}

const battlesOf = (id) => view.battles.filter((battle) => battle.campaign === id).length;
const counted = (count) => `${count} fight${count === 1 ? "" : "s"}`;

function remove({ id, name }) {
  const warning = h("p", `This deletes ${name}, its roster and its ${counted(battlesOf(id))}. It cannot be undone: export it first to keep a copy.`);
  formDialog("Delete this campaign?", warning, "Delete", async (close) => (await request("delete", { battle: id })) && close());
}

function saved(campaign) {
  const { id, name, system, updated } = campaign;
  const when = new Date(updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const inside = [h("b", name), systemTag(system), h("span", counted(battlesOf(id))), h("span.muted", when)];
  return h("li", button(inside, () => request("open", { battle: id })), iconButton("close", `Delete ${name}`, () => remove(campaign)));
}

const listed = h("section.campaigns", { ariaLabel: "Campaigns" });
extras.append(listed);

watch(["campaigns", "battles"], () => {
  if (!view.campaigns) return;
  fill(listed,
    h("header", h("h2", "Campaigns"), button("New campaign", newCampaign), button("Import a campaign", () => chooseFile(".warband", importCampaign))),
    view.campaigns.length
      ? h("ul.saved", view.campaigns.map(saved))
      : h("p.muted", "A campaign keeps squads from fight to fight. Begin one here, or from the survivors of any battle."));
});

function onward() {
  if (view.roster) marchOut();
  else if (view.campaign?.open === false) request("open", { battle: view.campaign.id });
  else summarise();
}

const tool = addTool({ label: "Campaign", about: "Campaign: march out, or bring them home", picture: BANNER, key: "C", rank: 45, run: onward });
const tie = h("section.tie", { ariaLabel: "Its campaign" });
regions.order.append(tie);

watchBattle(["campaign", "roster", "winner"], () => {
  const { campaign, roster, winner } = view;
  tool.hidden = Boolean(roster);
  fill(tie,
    !roster && !campaign && winner && button("Keep the survivors", summarise),
    campaign && button(campaign.name, () => request("open", { battle: campaign.id }), { class: "quiet name", title: "Open the roster" }),
    campaign?.open && button("Bring them home", summarise, { class: winner ? "primary" : "" }),
    campaign?.open === false && [
      h("small.muted", "They have gone home. Nothing that happens here reaches the roster now."),
      button("March in again", () => marchOut(campaign)),
    ]);
});
