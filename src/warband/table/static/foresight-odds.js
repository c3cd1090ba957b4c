// The odds of whatever the GM points at: a target's button, its card, its place on the board, or an area.
import { fill, h } from "./dom.js";
import { columns, counted } from "./foresight-charts.js";
import { figuresHere } from "./foresight-jobs.js";
import { groupOf, hand, keysFor, membersOf, onHand, onOver, onPoint } from "./hand.js";
import { send, view } from "./link.js";
import { regions, watchBattle } from "./shell.js";

const element = h(".odds", { hidden: true, role: "status", ariaLabel: "Odds" });
regions.stage.append(element);
let wanted = null;
let asking = false;
let pointer = null;

// Any other action, such as an order, shows odds only if it turns out to do harm.
const isBlow = (offer) => view.system.steps[offer.step].modifies.some((roll) => roll === "attack" || roll === "save");

function figure(value, label, title) {
  return h(".figure", { title }, h("strong", value), h("small", label));
}

function draw(offer, { result, error }) {
  element.hidden = error ? !isBlow(offer) : !result.targets.length || !(isBlow(offer) || result.most > 0);
  if (element.hidden) return;
  if (error) return fill(element, h("header", h("b", offer.label)), h("small.muted", error));
  const { chances, kinds, several } = result;
  const chance = (name, label) => figure(chances[name].text, label, chances[name].interval);
  const squads = kinds.includes("squad");
  const lost = squads ? "members lost" : "fall";
  fill(element,
    h("header", h("b", `${offer.label} → ${result.targets.join(", ")}`), h("small.muted", `${counted(result.runs)} runs`)),
    h(".row",
      figure(result.damage, "hp lost"),
      columns(result.bars, (index) => (index === 0 ? "0" : index === result.bars.length - 1 ? String(result.most) : "")),
      chance("hurt", "hurt"),
      kinds.includes("troop") ? chance("thinned", several ? "a segment or creature lost" : "loses a segment") : (squads || several) && figure(result.members_lost, lost),
      (kinds.join() === "character" ? !several : chances.falls.share >= 0.005) && chance("falls", several ? "any is out" : "out of the fight"),
      // For a troop, that chance is of a lost segment or a rout, which are shown already.
      !kinds.includes("troop") && (chances.morale_failure.share > 0 || squads) && chance("morale_failure", "fails morale")),
    result.friends.length > 0 && h("small.danger", `Also catches ${result.friends.join(", ")}.`),
    result.why_not && h("small.muted", `If done anyway. ${result.why_not}`));
}

// One question at a time, and always the latest, so that a sweep of the pointer leaves no queue.
async function ask() {
  if (asking || !wanted) return;
  const asked = wanted;
  asking = true;
  const answer = await send("odds", { step: asked.offer.step, keys: asked.keys, figures: figuresHere() });
  asking = false;
  if (asked !== wanted) return ask();
  draw(asked.offer, answer);
  keepClear();
}

// The odds must not hide what they are about.
function keepClear() {
  element.classList.remove("above");
  if (element.hidden || !pointer) return;
  const { top, right } = element.getBoundingClientRect();
  element.classList.toggle("above", pointer.clientY > top - 30 && pointer.clientX < right + 30);
}
regions.stage.addEventListener("pointermove", (event) => (pointer = event));
regions.stage.addEventListener("pointerleave", () => (pointer = null));

function want(offer, aimed) {
  const keys = offer && aimed && { ...keysFor(offer), ...aimed };
  if (keys && wanted?.offer === offer && JSON.stringify(keys) === JSON.stringify(wanted.keys)) return;
  wanted = keys?.unit ? { offer, keys } : null;
  // While an area is swept along, the last odds stay until the next arrive.
  if (!wanted || !aimed.origin) element.hidden = true;
  ask();
}

function aimedAt(offer, name) {
  if (offer.pick === "targets") return { targets: hand.targets.length ? hand.targets : [name ?? offer.targets[0]?.[0]] };
  if (!offer.pick) return {};
  const target = name ?? offer.targets.find(([, whyNot]) => !whyNot)?.[0];
  return offer.pick === "target" && target ? { target: name ?? groupOf(offer, target) ?? target } : null;
}

// With nothing in hand, pointing at an enemy means the likeliest blow that could be struck at it.
function likeliest(name) {
  const names = membersOf(name).map((unit) => unit.name);
  const reaching = (legal) => (offer) => isBlow(offer) && offer.targets.some(([target, whyNot]) => names.includes(target) && !(legal && (whyNot || offer.why_not)));
  const offers = view.focus?.offers ?? [];
  return offers.find(reaching(true)) ?? offers.find(reaching(false));
}

function over({ unit, corner }) {
  const offer = hand.offer ?? (unit && !hand.tool && likeliest(unit));
  if (offer?.pick === "origin") want(offer, corner && { origin: corner });
  else want(offer, offer && aimedAt(offer, unit ?? hand.aim));
}

onOver(over);
onPoint((offer, name) => (offer ? want(offer, aimedAt(offer, name)) : over({})));
onHand(() => over({}));
watchBattle(["revision"], () => want(null));

// Cards and the turn order name their unit in their label.
const NAMED = ".ranks :is(.member[aria-label], .tile), .order li button";
for (const [enter, leave] of [["pointerover", "pointerout"], ["focusin", "focusout"]]) {
  for (const region of [regions.stage, regions.order]) {
    region.addEventListener(enter, ({ target }) => target.closest(NAMED) && over({ unit: target.closest(NAMED).ariaLabel }));
    region.addEventListener(leave, ({ target, relatedTarget }) => target.closest(NAMED) && !relatedTarget?.closest(NAMED) && over({}));
  }
}
