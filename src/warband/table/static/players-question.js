// A rule's question on a phone. Dice are tapped in, a face at a time, or typed.
import { button, fill, h } from "./dom.js";
import { change, request, view } from "./link.js";
import { drawQuestion, passing } from "./question.js";
import { regions, watchBattle } from "./shell.js";

const [MOST_SIDES, MOST_ACROSS] = [20, 8];
const across = (keys) => Math.ceil(keys / Math.ceil(keys / MOST_ACROSS));
const answer = (given) => change("answer", { answer: given });

function facePad({ sides, count }, input) {
  const dice = Array.from({ length: count }, () => sides).flat();
  const pad = h(".pad", { role: "group", ariaLabel: "Faces" });
  const entered = () => input.value.match(/\d+/g) ?? [];
  function enter(face) {
    input.value = [...entered(), face].join(" ");
    if (entered().length === dice.length) answer({ faces: entered().map(Number) });
    else draw();
  }
  function draw() {
    const faces = Array.from({ length: dice[entered().length] ?? dice.at(-1) }, (_, index) => index + 1);
    const which = dice.length > 1 && h("small.muted", `Die ${Math.min(entered().length + 1, dice.length)} of ${dice.length}`);
    pad.style.setProperty("--across", across(faces.length));
    fill(pad, which, faces.map((face) => button(face, () => enter(face))));
  }
  input.addEventListener("input", draw);
  draw();
  return pad;
}

// Where the number to beat is known, it is enough to say how many did.
function tallyPad(question) {
  const { count } = question;
  const tallies = Array.from({ length: count + 1 }, (_, passed) => button(passed, () => answer({ passed })));
  return h(".pad", { role: "group", ariaLabel: "Tally", style: `--across:${across(count + 1)}` }, h("small.muted", `How many ${passing(question)}?`), tallies);
}

watchBattle(["question"], () => {
  const { question } = view;
  document.body.classList.toggle("asked", Boolean(question));
  if (!question) return fill(regions.dock);
  const form = drawQuestion(question, { answer, cancel: question.may_cancel && (() => request("cancel")) });
  const input = form.querySelector("input");
  input.hidden = question.kind === "choice";
  if (question.sides) {
    input.placeholder = question.kind === "roll" && question.count > 1 ? "Or type their sum" : "Or type faces, or =total";
    if (question.count > 1 && question.outcomes) form.lastChild.before(tallyPad(question));
    else if (question.sides.every((sides) => sides <= MOST_SIDES)) form.lastChild.before(facePad(question, input));
  }
  fill(regions.dock, form);
});
