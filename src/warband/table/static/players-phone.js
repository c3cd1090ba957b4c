// A player's phone: the board, their unit's actions and card, and what a rule asks of them.
import "./players-seat.js";
import "./players-question.js";
import { drawActions } from "./actions.js";
import { drawCard } from "./card.js";
import { button, dismiss, fill, flags, h, iconButton } from "./dom.js";
import { board } from "./field.js";
import { choose, groupOf, hand, offerForm, onHand, perform, select, stepForm, touch, unitNamed } from "./hand.js";
import { act, view } from "./link.js";
import { odds } from "./players-odds.js";
import { log, whoseTurn } from "./players-page.js";
import { regions, watchBattle } from "./shell.js";

// In pixels: below the first a finger cannot tell squares apart.
const [SMALLEST_SQUARE, ZOOMED_SQUARE] = [12, 18];

document.body.classList.add("players", "phone");
const [heading, focus] = [h("h1", { role: "status" }), h(".focus")];
const ending = button("End turn", () => act("next"), { class: "primary ending" });
const wholeLog = iconButton("M6 15l6-6l6 6", "The whole log", () => {
  wholeLog.ariaPressed = String(regions.side.classList.toggle("reading"));
});
regions.side.append(odds, focus, h(".foot", log.element, wholeLog, ending));
regions.title.append(heading);
let unfolded = false;

const ownTurn = () => view.yours.includes(view.active);
const standing = () => view.yours.map(unitNamed).filter((unit) => unit.status === "active");

function tabs(shown) {
  const tab = (unit) =>
    button(unit.name, () => select([unit.name]), { role: "tab", ariaSelected: String(unit === shown), class: flags({ acting: unit.acting }) });
  const own = standing();
  return (own.length > 1 || (own.length === 1 && own[0] !== shown)) && h(".tabs", { role: "tablist" }, own.map(tab));
}

function turn(unit, { card, offers }) {
  const aim = (offer, target) => (offer === hand.offer ? touch(target) : perform(offer, { target }));
  const onUnfold = (open) => (unfolded = open);
  // A spell has a name, and perhaps a cost.
  const begin = (offer) => (offer.ask.includes("what") && !offer.why_not ? offerForm(offer) : choose(offer));
  const own = view.yours.includes(unit.name);
  // A character who is only a name has no attacks to offer, and the player says what they dealt.
  const unnumbered = ownTurn() && unitNamed(view.active).hp == null && (!own || unit.name === view.active);
  const hit = () => stepForm("damage", { source: view.active, target: own ? null : unit.name }, `Damage: ${view.active} hits`);
  return [
    (unnumbered || (own && card.turn)) && h(".turn", h("b", own && card.turn), unnumbered && button("I hit…", hit, { class: "primary" })),
    offers.length > 0 && drawActions(offers, { choose: begin, aim, groupOf, chosen: hand.offer, sighted: hand.aim, unfolded, onUnfold }),
  ];
}

// Others' turns seldom change it, and drawing it again would lose a tap that is under way.
let drawn = [];

function drawFocus() {
  const unit = view.focus && unitNamed(view.focus.name);
  const now = [view.focus, unit, hand.offer, hand.aim, String(standing().map((own) => [own.name, own.acting]))];
  if (now.every((part, index) => part === drawn[index])) return;
  drawn = now;
  if (!unit) return fill(focus, h("p.blank", "Tap a unit to see it."));
  const { card, notes } = view.focus;
  fill(focus, tabs(unit), turn(unit, view.focus), drawCard(unit, card, { notes }));
  requestAnimationFrame(() => {
    const tab = focus.querySelector("[aria-selected=true]");
    if (tab) tab.parentNode.scrollLeft = tab.offsetLeft - tab.offsetWidth / 2;
  });
}

function drawStatus() {
  const up = standing().some((unit) => unit.acting);
  const status = view.waiting ? "Waiting for the GM" : up ? "Your turn" : whoseTurn() || view.setup.name || "Warband";
  document.body.classList.toggle("own-turn", up);
  [heading.textContent, ending.hidden] = [status, !ownTurn()];
}

// A large map opens on the player's own unit, close enough to play.
function closeIn() {
  if (!view.setup.terrain?.length) return;
  const size = board.locate([1, 0])[0] - board.locate([0, 0])[0];
  const own = standing().find((unit) => unit.acting) ?? standing()[0];
  if (own?.squares.length && size < SMALLEST_SQUARE) board.centre(own.squares, ZOOMED_SQUARE / size);
}

watchBattle(["focus", "units", "yours"], drawFocus);
watchBattle(["units", "active", "yours", "waiting", "setup"], drawStatus);
watchBattle(["yours"], () => requestAnimationFrame(() => requestAnimationFrame(closeIn)));
watchBattle(["active", "round"], () => {
  dismiss();
  if (!ownTurn()) return;
  requestAnimationFrame(() => (focus.scrollTop = 0));
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
});
onHand(drawFocus);
