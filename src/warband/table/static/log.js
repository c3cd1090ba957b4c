// The log: plain sentences, each opening to its sums and its rule.
import { button, flags, h, keyedList } from "./dom.js";

export function drawLine(line, rules = {}) {
  if (line.rule === "round" || line.rule === "turn") {
    if (!line.sums.length) return h("li", { class: `log-${line.rule}` }, line.text);
  }
  const rule = rules[line.rule];
  const secret = flags({ secret: line.hidden });
  if (!line.sums.length && !rule) return h("li.bare", { class: secret }, line.text);
  const inside = [line.sums.map((sum) => h("code", sum)), rule && h("p", h("b", line.rule), " ", rule)];
  return h("li", { class: secret }, h("details", h("summary", line.text), inside));
}

// `rules()` gives each rule's sentence by its id. A line whose id is "earlier" stands for those left out.
export function createLog(rules, onEarlier) {
  const list = h("ol");
  const element = h("section.log", { role: "log", ariaLabel: "Log", tabIndex: 0 }, list);
  const earlier = () => h("li", button("Show earlier", onEarlier, { class: "quiet" }));
  const draw = keyedList(list, (line) => (line.id === "earlier" ? earlier() : drawLine(line, rules())));
  let newest;
  return {
    element,
    update(lines) {
      draw(lines);
      // The box is laid out from the bottom, so 0 is the newest line.
      if (lines.at(-1)?.id !== newest) requestAnimationFrame(() => (element.scrollTop = 0));
      newest = lines.at(-1)?.id;
      // An id is the step's number, a dot, and the line's.
      const step = (id) => String(id).split(".")[0];
      lines.forEach((line, index) => list.children[index]?.classList.toggle("latest", step(line.id) === step(newest)));
    },
  };
}
