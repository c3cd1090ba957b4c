// What a rule is waiting for: real dice, a choice or a number. Enter alone lets Warband roll, or takes the default.
import { button, h, kbd, signed } from "./dom.js";

const PASS = 2;
export const passing = (question) => question.outcomes.find(([grade]) => grade === PASS)[1];

function terms(question) {
  const { kind, count, dice, bonus, sum, dc, against, need, under } = question;
  if (kind === "choice" || kind === "number") return null;
  const formula = kind === "check" && bonus && !under ? `${dice} ${signed(bonus)}` : dice;
  const needed = need != null && `${passing(question) === "hit" ? "hit" : "pass"} on ${need}${under ? " or less" : ""}`;
  const parts = [`${count > 1 ? `${count} × ` : ""}${formula}`, dc != null && `against ${against} ${dc}`, sum && `(${sum})`];
  return { needed, detail: parts.filter(Boolean).join(" ") };
}

function choices({ options, defaults, rows }, answer, onPoint) {
  if (defaults.length === 1) {
    const pick = ([value, label]) =>
      button([label, value === defaults[0] && kbd("↵")], () => answer({ choices: [value] }), {
        class: value === defaults[0] ? "primary" : "",
        onpointerenter: () => onPoint(value),
      });
    return { buttons: options.map(pick), accept: () => answer({}) };
  }
  const lists = defaults.map((preset) =>
    h("select", options.map(([value, label]) => h("option", { selected: value === preset }, label))));
  const accept = () => answer({ choices: lists.map((list) => options[list.selectedIndex][0]) });
  const labelled = lists.map((list, index) => h("label", rows[index] ?? `${index + 1}`, list));
  return { buttons: [h(".picks", labelled), button(["Accept", kbd("↵")], accept, { class: "primary" })], accept };
}

function outcomes(question, answer) {
  const called = question.kind === "check" && question.count === 1 ? [...(question.outcomes ?? [])].reverse() : [];
  const buttons = called.map(([grade, word]) => button(word, () => answer({ outcomes: [grade] })));
  if (question.kind !== "number") buttons.push(button(["Roll for me", kbd("↵")], () => answer({})));
  return { buttons, accept: () => answer({}) };
}

// `answer` takes a mapping or the typed text. `onPoint` is told which option the pointer is over.
// `leave` hands this question, and all of its kind, to Warband.
export function drawQuestion(question, { answer, cancel, leave, onPoint = () => {} }) {
  const { buttons, accept } = (question.kind === "choice" ? choices : outcomes)(question, answer, onPoint);
  const brief = question.defaults?.length === 1;
  const input = h("input", { ariaLabel: "Answer", autocomplete: "off", placeholder: brief ? "Or type it" : question.hint, title: question.hint, class: brief ? "brief" : "" });
  const onsubmit = (event) => {
    event.preventDefault();
    // If the answer is refused, the next one replaces it.
    input.select();
    if (input.value.trim()) answer(input.value);
    else accept();
  };
  const { needed, detail } = terms(question) ?? {};
  return h("form.question", { onsubmit, ariaLabel: "Question" },
    (question.log ?? []).filter((line) => line.rule !== "turn").slice(-3).map((line) => h("p.muted", line.text)),
    h("header",
      h("h3", question.prompt, needed && `, ${needed}`), h("span.muted", detail),
      h(".ways-out",
        leave && question.kind !== "number" && button("Stop asking this", leave, { class: "quiet", title: "Warband decides these from now on" }),
        cancel && button(["Cancel", kbd("Esc")], cancel, { class: "quiet" }))),
    h(".buttons", input, buttons, h("button", { type: "submit", hidden: true })));
}
