// Under the turn order: the GM's buttons that move the fight on.
import { button, fill, h, kbd } from "./dom.js";
import { hand } from "./hand.js";
import { act, view } from "./link.js";
import { addKey, regions, watchBattle } from "./shell.js";

const controls = h(".controls");
regions.order.append(controls);

// A group's turn ends as one, unless one of it has been picked out.
const nextTurn = () => act("next", { group: !hand.picked.includes(view.active) });
const onward = () => (!view.round ? act("start") : view.winner ? act("end") : nextTurn());
const auto = (side) => () => act("auto", side ? { side } : {});

function drawControls() {
  const decided = view.winner && view.round > 0;
  const label = !view.round ? "Roll initiative" : decided ? "End the fight" : "Next turn";
  fill(controls,
    view.winner && h("p.verdict", `The field is held by ${view.winner}.`),
    button([label, kbd("N")], onward, { class: view.winner && !decided ? "" : "primary" }),
    decided && button("Play on", nextTurn),
    view.round > 0 && !decided && h(".pair",
      button(["Auto", kbd("A")], auto(false), { title: "The autopilot plays this turn", ariaLabel: "Autopilot: this turn" }),
      button(["Side", kbd("⇧A")], auto(true), { title: "The autopilot plays on while it is this side's turn", ariaLabel: "Autopilot: this side" })));
}

watchBattle(["round", "winner"], drawControls);
addKey("n", "Start, next turn, or end", onward);
addKey("N", "Next of the same group", () => act("next"));
addKey("a", "Autopilot plays this turn", auto(false));
addKey("A", "Autopilot plays this side", auto(true));
