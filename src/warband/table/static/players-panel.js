// The GM's panel for the players: sharing the table, the shared screen, who holds what, and what is revealed.
import { button, fill, flags, h, iconButton } from "./dom.js";
import { act, request, view } from "./link.js";
import { addPanel, regions, watchBattle } from "./shell.js";

let addresses = { addresses: [] };

// A list that runs as soon as something is picked from it.
function picker(label, names, pick) {
  const options = [h("option", { value: "" }, `${label}…`), names.map((name) => h("option", { value: name }, name))];
  return names.length > 0 && h("select", { ariaLabel: label, onchange: ({ target }) => pick(target.value) }, options);
}

const removable = (name, label, run) => button([name, " ×"], run, { class: "chip", title: label, ariaLabel: label });
const present = () => view.units.filter((unit) => unit.status === "active" || unit.status === "waiting");

async function share(address) {
  if (await request("share", { address })) addresses = (await request("addresses")) ?? addresses;
  panel.show(true);
}

function sharing() {
  const { url, qr, screen } = view.sharing;
  const tv = button("Open the shared screen", async () => {
    window.open(screen, "_blank", "noopener");
    await request("show");
  }, { title: "For a TV on this machine. It needs no network." });
  if (!url) {
    const about = "Lets phones on your local network join. They get only what their characters could know.";
    return [h("p.muted", about), h(".buttons", button("Share the table", () => share(null), { class: "primary" }), tv)];
  }
  const others = addresses.addresses.filter((address) => address !== addresses.shared);
  return [
    h("figure.join", h("img", { src: qr, alt: "The players' link" }), h("figcaption", h("code", url))),
    h(".buttons", button("Stop sharing", () => request("unshare")), tv, picker("Another network", others, share)),
  ];
}

function player({ player: token, name, here, real_dice, units }) {
  const held = units.map((unit) => removable(unit, `Take back ${unit}`, () => request("take-back", { unit })));
  const others = present().map((unit) => unit.name).filter((unit) => !units.includes(unit));
  const free = () => request("unseat", { player: token });
  return h("li.player", { class: flags({ here }), ariaLabel: name },
    h("header",
      h("b", name), h("small.muted", [here ? "connected" : "away", real_dice && "rolls real dice"].filter(Boolean).join(", ")),
      units.length > 0 && iconButton("close", `Free the units of ${name}`, free)),
    h(".buttons", held, picker("Give a unit", others, (unit) => request("give", { unit, player: token }))));
}

function draw(content) {
  const { players, kept, revealed } = view.audience;
  const reveal = (unit, on) => act("set", { unit, revealed: on });
  const secret = present().filter((unit) => !unit.pc && !revealed.includes(unit.name));
  content.classList.add("audience");
  fill(content,
    sharing(),
    h("h3", "At the table"),
    players.length ? h("ul", players.map(player)) : h("p.muted", "Nobody has joined."),
    kept.length > 0 && [h("h3", "Taken back"), h(".buttons", kept.map((unit) => removable(unit, `Free ${unit}`, () => request("give", { unit, player: null }))))],
    h("h3", "Enemies whose numbers and notes are revealed"),
    h(".buttons",
      revealed.map((unit) => removable(unit, `Conceal ${unit}`, () => reveal(unit, false))),
      picker("Reveal", [...new Set(secret.flatMap((unit) => [unit.group, unit.name]).filter(Boolean))], (unit) => reveal(unit, true))));
}

const PEOPLE = "M9 11a3.5 3.5 0 1 0 0-7a3.5 3.5 0 0 0 0 7zM2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.3 3.3 0 0 1 0 6.3M18.5 14.5a6.5 6.5 0 0 1 3 5.5";
const panel = addPanel({ label: "Players", about: "Players, sharing and the shared screen", picture: PEOPLE, key: "P", rank: 35, keys: ["sharing", "audience", "units"], draw });
const tool = regions.tools.querySelector('[aria-label="Players"]');
const note = h(".players-note", { role: "status" });
regions.dock.prepend(note);

let first = true;
watchBattle(["sharing", "audience"], async () => {
  const { players, watched, elsewhere, asked } = view.audience;
  const here = players.filter((one) => one.here).length;
  tool.lastChild.textContent = here ? `Players: ${here}` : view.sharing.url ? "Shared" : "Players";
  const apart = watched && elsewhere && [h("span", `The players are looking at ${elsewhere}.`), button("Show them this battle", () => request("show"))];
  fill(note, apart || (asked && h("span", `${asked} is being asked this too. You can answer for them.`)));
  if (!first) return;
  first = false;
  if (!view.sharing.url) return;
  // After --share, the code is the first thing that the GM needs.
  addresses = (await request("addresses")) ?? addresses;
  if (players.length === 0) panel.show(true);
});
