// The board in play: what it shows of the view and the hand, and the step that each gesture stands for.
import { legalTargets } from "./actions.js";
import { around } from "./areas.js";
import { block, bounds, same } from "./board-shapes.js";
import { createBoard } from "./board.js";
import { button, fill, h, kbd, notify } from "./dom.js";
import { byTouch, confirm, hand, hold, letGo, membersOf, onHand, onPoint, over, perform, point, select, stepKey, touch, unitNamed } from "./hand.js";
import { act, base, change, request, send, view } from "./link.js";
import { pictureOf, pieces, sizeOf } from "./pieces.js";
import { addKey, regions, watchBattle } from "./shell.js";

const element = h(".field-map");
const banner = h(".banner", { hidden: true });
regions.stage.append(element, banner);
export const board = (window.warband.board = createBoard(element, gesture));
const mapped = () => view.setup.terrain?.length > 0;
let previews = 0;
let wasPlacing = false;

// Shows an answer only if nothing newer has been asked or cleared since.
async function preview(name, parameters, show) {
  const ticket = ++previews;
  const { result } = await send(name, parameters);
  if (ticket === previews && result) board.update(show(result));
}

function clearPreviews() {
  previews++;
  board.update({ legal: null, area: null, ghost: null });
}

const showReach = (parameters) => preview("reach", parameters, ({ squares }) => ({ legal: squares }));
const caught = h("span.caught.muted");
const showArea = (keys) =>
  preview("template", { keys }, (area) => ((caught.textContent = `Catches ${area.units.join(", ") || "nobody"}`), { area }));
const mover = (offer) => {
  const unit = unitNamed(offer.keys.unit ?? view.focus.name);
  return view.units.find((other) => other.riders.includes(unit.name)) ?? unit;
};
const place = (offer, spot) => (byTouch() && JSON.stringify(spot) !== JSON.stringify(hand.spot) ? hold({ spot }) : perform(offer, spot));
const goTo = (offer, to, how = place) => how(offer, { to, ...(stepKey(offer.step, "fit") && { fit: true }) });

function ghostAt(unit, [left, top]) {
  const { x, y } = bounds(unit.squares);
  return { squares: unit.squares.map(([a, b]) => [a - x + left, b - y + top]), side_index: unit.side_index };
}

// A click names the middle of the place where the unit is to stand.
function centred(unit, [x, y]) {
  const { width, height } = bounds(unit.squares);
  return [Math.max(0, x - Math.floor((width - 1) / 2)), Math.max(0, y - Math.floor((height - 1) / 2))];
}

async function drop({ unit, at, square, alt }) {
  clearPreviews();
  if (hand.offer?.pick === "to" && mover(hand.offer).name === unit) return goTo(hand.offer, at, perform);
  const dragged = unitNamed(unit);
  const under = view.units.find((other) => other.status === "active" && other.side !== dragged.side && other.squares.some((one) => same(one, square)));
  const offers = under && view.focus?.name === unit ? view.focus.offers : [];
  const blow = offers.find((offer) => !offer.why_not && offer.pick === "target" && legalTargets(offer, () => null).includes(under.name));
  if (blow) return perform(blow, { unit, target: under.name });
  const landing = await request("landing", { unit, at, freely: alt });
  if (!landing || (await act(landing.step, landing.keys)) || !under || alt || !dragged.acting || document.getElementById("anyway")) return;
  // It was meant as an attack, so a square's coordinates would explain nothing.
  notify(`${unit} cannot attack ${under.name} now, or stand on it. Drag it to free squares, or pick the attack to see why not.`, { refusal: true });
}

// A question whose options are a troop's segments can be answered on the board.
export function segmentsAsked() {
  const { kind, purpose, about, options } = view.question ?? {};
  const segments = kind === "choice" && purpose === "segment" && unitNamed(about)?.segments;
  return segments ? options.filter(([index]) => segments[index]).map(([index]) => [index, block(segments[index], 2)]) : [];
}

function gesture(made) {
  const { offer, tool } = hand;
  if (tool) return tool.gesture(made);
  const segment = made.type === "select" && segmentsAsked().find(([, squares]) => squares.some((one) => same(one, made.square)));
  if (segment) return change("answer", { answer: { choices: [segment[0]] } });
  const aimed = offer?.pick === "to";
  const run = {
    select: () => (aimed ? goTo(offer, centred(mover(offer), made.square)) : touch(made.rider ?? made.unit, made.shift)),
    tap: () => (aimed ? goTo(offer, centred(mover(offer), made.square)) : offer || select([])),
    dragstart: () => aimed || showReach({ unit: made.unit }),
    dragcancel: () => aimed || clearPreviews(),
    drop: () => drop(made),
    corner: () => place(offer, { origin: made.corner }),
    hover() {
      if (offer?.pick === "origin" && made.corner) showArea({ ...offer.keys, origin: made.corner });
      if (offer?.pick === "target") point(made.unit && offer, made.unit);
      over(made);
    },
  };
  run[made.type]?.();
}

const HINTS = {
  target: "Click a target, or ↓ for another",
  targets: "Click each one that it catches, or ↓ and Space",
  to: "Drag it, click where it goes, or arrows and Enter",
  origin: "Point and click, or arrows and Enter",
};
const TOUCH_HINTS = { target: "Tap a target", targets: "Tap each one", to: "Drag it, or tap where it goes", origin: "Tap where it lands" };

function drawBanner() {
  const { offer, tool, targets } = hand;
  banner.hidden = !offer && !tool;
  if (banner.hidden) return;
  const aimedAt = offer?.pick.startsWith("target") && (targets.length ? targets.join(", ") : hand.aim);
  const whyNot = offer?.targets.find(([name]) => name === hand.aim)?.[1];
  caught.textContent = whyNot || (byTouch() ? TOUCH_HINTS : HINTS)[offer?.pick];
  const words = tool ? h("span", tool.hint) : [h("b", offer.label, aimedAt && ` → ${aimedAt}`), caught];
  const go = (aimedAt || (offer && hand.spot)) && button(["Go", kbd("↵")], confirm, { class: "primary" });
  const leave = button([tool?.leave ?? "Cancel", kbd("Esc")], letGo, { class: "quiet" });
  fill(banner, words, tool?.controls, go, leave);
}

function sighted() {
  const { offer, aim, targets } = hand;
  return offer?.pick.startsWith("target") ? [...targets, aim].flatMap(membersOf).map((unit) => unit.name) : null;
}

function draw() {
  const { offer, tool, picked } = hand;
  element.hidden = !mapped();
  drawBanner();
  if (element.hidden) return;
  const card = view.focus?.card;
  const squares = card?.radius ? unitNamed(view.focus.name).squares : [];
  clearPreviews();
  const asked = segmentsAsked().flatMap(([, part]) => part);
  board.update({
    terrain: view.setup.terrain,
    picture: pictureOf(view.setup, base + (view.pictures ?? "picture/")),
    units: pieces(view.units, picked),
    radius: squares.length ? { squares: around(sizeOf(view.setup), squares, card.radius), units: card.in_radius } : null,
    targets: sighted(),
    legal: asked.length ? asked : null,
    numbers: segmentsAsked().map(([index, [[x, y]]]) => [String(index + 1), [x + 1, y + 1]]),
    mode: tool?.mode ?? { kind: offer?.pick === "origin" ? "corner" : "select" },
  });
  if (offer?.pick === "to") showReach({ unit: view.focus.name, step: offer.step, keys: offer.keys });
  if (offer && hand.spot?.to) board.update({ ghost: ghostAt(mover(offer), hand.spot.to) });
  if (offer && hand.spot?.origin) showArea({ ...offer.keys, ...hand.spot });
  // What needs a place can be given one by the arrow keys.
  const placing = Boolean(tool) || offer?.pick === "to" || offer?.pick === "origin";
  if (placing && !wasPlacing && !byTouch()) board.focus();
  if (wasPlacing && !placing) element.querySelector("svg").blur();
  wasPlacing = placing;
}

watchBattle(["setup", "units", "focus", "question"], draw);
watchBattle([], () => mapped() && board.fit());
watchBattle(["active"], () => mapped() && board.reveal(view.active));
onHand(draw);
onPoint((offer, target) => {
  if (!mapped() || hand.tool) return;
  board.update({ targets: target ? membersOf(target).map((unit) => unit.name) : sighted() });
  if (hand.offer) return;
  if (offer?.pick === "to") showReach({ unit: view.focus.name, step: offer.step, keys: offer.keys });
  else if (offer && !offer.pick) showArea({ unit: view.focus.name, ...offer.keys });
  else clearPreviews();
});
addKey("f", "Fit the map", () => board.fit());
addKey("v", "Arrow keys to the map", () => board.focus());
