// Building the page. Text is only ever set as text, so a name can never become markup.
import { emblem as emblemPath, sideClass, svg } from "./board-shapes.js";

// h("button.primary", { onclick }, "Go"). Children that are null, false or "" are left out, and lists are flattened.
export function h(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  element.className = [...classes, properties.class].filter(Boolean).join(" ");
  if (name === "button") element.type = "button";
  fill(element, children);
  for (const [key, value] of Object.entries(properties)) {
    if (value == null || key === "class") continue;
    // As listeners, since a handler property that happens to return false would cancel the event.
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.includes("-") || key === "list") element.setAttribute(key, value);
    else element[key] = value;
  }
  return element;
}

const kept = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
export const fill = (element, ...children) => element.replaceChildren(...kept(children));
export const flags = (states) => Object.keys(states).filter((name) => states[name]).join(" ");
export const button = (label, onclick, more = {}) => h("button", { onclick, ...more }, label);
export const kbd = (key) => key && h("kbd", { "aria-hidden": "true" }, key);
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

const SPELLINGS = new Map(Object.entries({ hp: "HP", ac: "AC", dc: "DC", pc: "PC", bab: "BAB", dr: "DR", xp: "XP" }));
export function titled(name) {
  const words = name.split(/[_-]/).map((word) => SPELLINGS.get(word) ?? word).join(" ");
  return words[0].toUpperCase() + words.slice(1);
}

export function emblem(sideIndex) {
  const mark = svg("svg", { viewBox: "-1.3 -1.3 2.6 2.6", class: `emblem ${sideClass(sideIndex)}`, "aria-hidden": true });
  svg("path", { d: emblemPath(sideIndex, 0, 0, 1) }, mark);
  return mark;
}

const ICONS = {
  home: "M12 3l8 3v6c0 4.5-3.5 7.5-8 9c-4.5-1.5-8-4.5-8-9V6zM12 3v18M4 11h16",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5l-5 5M20 10H10a5 5 0 0 0 0 10h3",
  add: "M12 5v14M5 12h14",
  map: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  dice: "M12 2.5l8.5 4.8v9.4L12 21.5l-8.5-4.8V7.3zM12 7.5l4.5 8h-9z",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4a8.5 8.5 0 1 0 10.5 10.5z",
  help: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.3-1.8 2.8M12 19v.1",
  seen: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6z",
  unseen: "M2 10q4 6 10 6t10-6M12 16v3M6 14.5l-2 3M18 14.5l2 3",
  shape: "M4 4h7v16H4zM4 12h16v8H4zM15 4h5v4h-5z",
  skull: "M8 21v-4a8 8 0 1 1 8 0v4zM12 18v3M9 10.5v1M15 10.5v1",
  close: "M6 6l12 12M18 6L6 18",
};

// `name` is one of the above, or a path on a 24 x 24 grid.
export function icon(name) {
  const picture = svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true });
  svg("path", { d: ICONS[name] ?? name }, picture);
  return picture;
}

export const iconButton = (name, label, onclick, more = {}) =>
  button(icon(name), onclick, { class: "quiet", title: label, ariaLabel: label, ...more });

// Draws again only those of a list's items that have changed. `draw` must depend on nothing but its item.
export function keyedList(element, draw) {
  let drawn = new Map();
  return (items) => {
    const next = new Map();
    for (const item of items) {
      const text = JSON.stringify(item);
      next.set(text, drawn.get(text) ?? draw(item));
    }
    for (const [text, node] of drawn) if (!next.has(text)) node.remove();
    let place = element.firstChild;
    for (const node of next.values()) {
      if (node === place) place = place.nextSibling;
      else element.insertBefore(node, place);
    }
    drawn = next;
  };
}

export function dialog(title, ...content) {
  const close = iconButton("close", "Close", () => box.close(), { tabIndex: -1 });
  const box = h("dialog.wb", { ariaLabel: title, onclose: () => box.remove() }, h("header", h("h2", title), close), content);
  document.body.append(box);
  box.showModal();
  box.querySelector("[autofocus], input:not([type=checkbox]), textarea, select, .primary")?.focus();
  return box;
}

let notice;

export function dismiss() {
  notice?.remove();
}

// One message at a time. A refusal stays until the next thing is done, so that it cannot be missed.
export function notify(text, { refusal = false, detail = "", actions = [] } = {}) {
  dismiss();
  // The engine marks a key's name with backticks.
  const marked = text.split(/`(\w[\w: ]*)`/).map((part, index) => (index % 2 ? h("code", part) : part));
  const words = h("p", marked, detail && h("small", detail));
  const own = h(".wb.notice", { role: refusal ? "alert" : "status", class: flags({ refusal }) }, words, actions);
  own.append(iconButton("close", "Dismiss", dismiss));
  // Outside an open dialog, nothing can be clicked.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append((notice = own));
  if (!refusal) setTimeout(() => own.remove(), 8000);
}

export function chooseFile(accept, use) {
  const input = h("input", { type: "file", accept, onchange: () => input.files[0] && use(input.files[0]) });
  input.click();
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
