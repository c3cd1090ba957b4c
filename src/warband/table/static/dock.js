// Under the board: the command line, or the question that a rule is waiting on.
import { fill, h, kbd, notify } from "./dom.js";
import { board, segmentsAsked } from "./field.js";
import { formOnPicked, hand, onHand, select } from "./hand.js";
import { change, propose, request, send, view } from "./link.js";
import { drawQuestion } from "./question.js";
import { leaveToWarband } from "./rolling.js";
import { addKey, onEscape, regions, watchBattle } from "./shell.js";

const input = h("input", { ariaLabel: "Command", autocomplete: "off", spellcheck: false, oninput: foresee });
const meaning = h("output");
// The key that leads into the line, or out of it.
const doorKey = kbd("/");
const line = h("form.command", { onsubmit: submit }, doorKey, input, meaning);
const asking = h(".asking");
regions.dock.append(asking, line);
// A line that was begun by typing a number gives the keyboard back afterwards.
let passing = false;
let resume = false;

const reading = () => ({ line: input.value, picked: hand.picked });

async function foresee() {
  const typed = input.value;
  const { result, error } = typed.trim() ? await send("meaning", reading()) : {};
  if (input.value !== typed) return;
  meaning.textContent = result?.says ?? error ?? "";
  meaning.className = error ? "muted" : "";
}

async function submit(event) {
  event.preventDefault();
  const asked = reading();
  if (!asked.line.trim()) return;
  // Cleared at once, so that a quick typist's next line is not lost.
  input.value = meaning.textContent = "";
  if (passing) input.blur();
  runLine(asked.line);
}

// Resolves to whether the line was taken. One that is refused comes back, to be put right.
export async function runLine(text) {
  const asked = { line: text, picked: hand.picked };
  const taken = await propose("command", asked, { ...asked, force: true }, (meant) => {
    if (input.value === text) input.value = "";
    if (meant.left) (input.value = meant.left), (resume = true);
    if (meant.select) (select(meant.select), input.blur());
    if (meant.notice) notify(meant.notice);
    if (meant.request) change(meant.request);
    if (meant.form) formOnPicked(meant.form, {}, meant.about);
  });
  if (taken || input.value) return taken;
  input.value = text;
  // Where there is a ruling to make, ! must reach it.
  if (document.getElementById("anyway")) input.blur();
  else (input.focus(), input.select());
  return false;
}

function drawPrompt() {
  const who = hand.picked.join(", ");
  const hints = view.roster ? "pc Mira  ·  4 porters hp4 d4" : "ogre 14 crit  ·  7 goblins ac13 hp3 d6";
  input.placeholder = who ? `${who}:  14 crit  ·  heal 5  ·  is prone 2 rounds  ·  hp 12` : `${hints}  ·  ? for help`;
}

function drawAsking() {
  const { question } = view;
  resume ||= document.activeElement === input;
  line.inert = Boolean(question);
  const onPoint = (value) => board.update({ area: { squares: segmentsAsked().find(([index]) => index === value)?.[1] ?? [], units: [] } });
  const answer = (given) => change("answer", { answer: given });
  fill(asking, question && drawQuestion(question, { answer, cancel: () => request("cancel"), onPoint, leave: () => leaveToWarband(question) }));
  asking.querySelector("input")?.focus();
  if (!question && resume) input.focus();
  if (!question) resume = false;
}

function begin(briefly) {
  passing = briefly;
  if (briefly) input.value = "";
  (asking.querySelector("input") ?? input).focus();
}

input.onfocus = () => (doorKey.textContent = "Esc");
input.onblur = () => (doorKey.textContent = "/");
input.onpointerdown = () => (passing = false);
watchBattle(["question"], drawAsking);
watchBattle(["focus"], drawPrompt);
onHand(drawPrompt);
addKey("/", "The command line", () => begin(false));
addKey([..."0123456789"], null, () => (begin(true), false));
addKey("!", "Do it anyway", () => void document.getElementById("anyway")?.click());
onEscape(10, () => Boolean(view.question) && (request("cancel"), true));
onEscape(15, () => document.activeElement === input && ((input.value = meaning.textContent = ""), input.blur(), true));
