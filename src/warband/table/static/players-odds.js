// The odds of the action being aimed. The server gives them only against units whose numbers the players know.
import { fill, h } from "./dom.js";
import { hand, keysFor, onHand } from "./hand.js";
import { send } from "./link.js";
import { watchBattle } from "./shell.js";

export const odds = h("p.own-odds", { hidden: true, role: "status", ariaLabel: "Odds" });
let latest = 0;

function aimed({ offer, aim, targets, spot }) {
  if (offer?.pick === "target") return aim && { target: aim };
  if (offer?.pick === "targets") return { targets: targets.length ? targets : [aim] };
  return offer?.pick === "origin" && spot;
}

async function draw() {
  const [ticket, aim] = [++latest, aimed(hand)];
  odds.hidden = true;
  const { result } = aim ? await send("own-odds", { step: hand.offer.step, keys: { ...keysFor(hand.offer), ...aim } }) : {};
  if (ticket !== latest || !result?.damage) return;
  const { hurt, thinned } = result.chances;
  const figure = (value, label) => h("span", h("b", value), ` ${label}`);
  const [kind] = result.kinds.slice(-1);
  const toll = kind === "squad" ? figure(`≈ ${result.members_lost.toFixed(1)}`, "fall") : figure(thinned.text, kind === "troop" ? "to cost a segment" : "to fell");
  fill(odds, figure(hurt.text, "to hurt"), figure(`≈ ${Math.round(result.damage)}`, "hp"), thinned.share > 0 && toll);
  odds.hidden = false;
}

onHand(draw);
watchBattle(["revision"], draw);
