// The shared screen, for a TV: all that every player may see, and nothing to play with.
import { drawCard } from "./card.js";
import { fill, h } from "./dom.js";
import { unitNamed } from "./hand.js";
import { view } from "./link.js";
import { joinCode, log, whoseTurn } from "./players-page.js";
import { addTool, regions, watchBattle } from "./shell.js";
import { switchTheme } from "./theme.js";

document.body.classList.add("players", "tv");
const [focus, join] = [h(".focus"), h("")];
regions.side.append(focus, log.element, join);

watchBattle(["setup", "active"], () =>
  fill(regions.title, h("h1", view.setup.name || "Warband"), view.active && h("span.up", whoseTurn())));
watchBattle(["focus", "units"], () =>
  fill(focus, view.focus && drawCard(unitNamed(view.focus.name), view.focus.card, { notes: view.focus.notes })));
// The code gives its room to the log once nobody is left to take.
watchBattle(["qr", "free", "round"], () => fill(join, (view.round === 0 || view.free.length > 0) && joinCode()));

const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
addTool({ label: "Full screen", picture: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5", compact: true, run: fullScreen });
addTool({ label: "Light or dark", picture: "theme", key: "l", compact: true, run: switchTheme });
