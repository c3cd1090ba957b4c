// What a fight has done to the roster's units, for the GM to check and edit before it is written back.
import { marchOut, sidePicker } from "./campaign-march.js";
import { openAccounts } from "./campaign-roster.js";
import { button, fill, flags, h } from "./dom.js";
import { fields, formDialog } from "./form.js";
import { names } from "./hand.js";
import { act, request, view } from "./link.js";
import { watchBattle } from "./shell.js";

function story({ before, keep, note, changes }) {
  const parts = [...changes, note];
  const fate = before ? !keep && "leaves the roster" : keep ? "joins the roster" : "stays behind";
  return [h("span", parts.filter(Boolean).join(" · ") || (before ? "no change" : "")), fate && h("span.tag", { class: flags({ plain: !before }) }, fate)];
}

function row(fate, onchange) {
  const keys = Object.keys(fate.after).flatMap((name) => view.system.steps.set.keys.filter((key) => key.name === name));
  const form = fields(keys, fate.after, names());
  const keep = h("input", { type: "checkbox", checked: fate.keep, ariaLabel: `Keep ${fate.name}` });
  const told = h(".told", story(fate));
  const unfold = button("Edit", () => (form.element.hidden = !form.element.hidden), { class: "quiet", ariaLabel: `Edit ${fate.name}` });
  form.element.hidden = true;
  function edits() {
    // `set` ends a condition only when it is given as 0.
    const left = form.read().conditions ?? {};
    const ended = Object.keys(fate.after.conditions ?? {}).filter((name) => !(name in left)).map((name) => [name, 0]);
    return { ...form.changed(), ...(ended.length && { conditions: { ...left, ...Object.fromEntries(ended) } }), keep: keep.checked };
  }
  const element = h("li", { onchange, ariaLabel: fate.name }, h("label", keep, h("b", fate.name)), told, unfold, form.element);
  return { name: fate.name, element, edits, retell: (now) => fill(told, story(now)) };
}

let resume = null;
watchBattle(["question"], () => {
  if (view.question) return;
  if (resume === view.battle && view.round === 0) summarise();
  resume = null;
});

export async function summarise() {
  const first = await request("campaign_summary", { edits: {} });
  if (!first) return;
  const list = h("ul.fates");
  const name = h("input", { value: first.name, autocomplete: "off", required: true });
  const side = sidePicker(view.campaign ? {} : { sides: view.sides, side: first.side }, () => redraw());
  let rows;
  const edits = () => Object.fromEntries(rows.map((one) => [one.name, one.edits()]));
  const draw = ({ fates }) => fill(list, (rows = fates.map((fate) => row(fate, retell))).map((one) => one.element));
  async function redraw() {
    const fresh = await request("campaign_summary", { edits: {}, side: side.read() });
    if (fresh) draw(fresh);
  }
  async function retell() {
    const fresh = await request("campaign_summary", { edits: edits(), side: side.read() });
    for (const fate of fresh?.fates ?? []) rows.find((one) => one.name === fate.name)?.retell(fate);
  }
  draw(first);

  const instead = (label, run) => button(label, () => (box.close(), run()));
  const ownDice = () => act("end", {}, () => (resume = view.battle));
  const ending = [
    view.round > 0 && h("p.muted", "This ends the fight."),
    first.dice && h("p.muted", "Warband has rolled the dice for its end. ", instead("Roll them ourselves", ownDice)),
  ];
  const submit = async (close) =>
    (await request("campaign_home", { edits: edits(), revision: first.revision, name: name.value.trim(), side: side.read() })) && (close(), openAccounts());
  const { campaign } = view;
  const box = campaign
    ? formDialog(`Back to ${campaign.name}`, [list, ending], "Write it back", submit,
      instead("Send in more", () => marchOut(campaign)), instead("Call them back as they left", () => request("campaign_recall")))
    : formDialog("Campaign", [
      first.campaigns.length > 0 && [h("h3", "March a roster into this battle"), h(".buttons", first.campaigns.map((one) => instead(one.name, () => marchOut(one))))],
      h("h3", `${first.campaigns.length ? "Or begin" : "Begin"} a campaign with the survivors`),
      h(".pair-of", h("label.field", h("span", "Name"), name), side.element), list, ending,
    ], "Keep the survivors", submit);
  if (campaign) box.querySelector(".primary").focus();
  else name.focus(), name.select();
}
