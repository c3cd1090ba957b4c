// What a phone and the shared screen have in common: the board, the order, the log, and finding the table again.
import "./order.js";
import "./ranks.js";
import "./flashes.js";
import { fill, h, icon } from "./dom.js";
import { fellows } from "./hand.js";
import { view, watch } from "./link.js";
import { createLog } from "./log.js";
import { inBattle, regions, watchBattle } from "./shell.js";

export const log = createLog(() => view.system.rule_names);
watchBattle(["log"], () => log.update(view.log));

export const whoseTurn = () => view.active && `${fellows(view.active)[0]?.group ?? view.active} to act`;
export const joinCode = () => view.qr && h("figure.join", h("img", { src: view.qr, alt: "The players' link" }), h("figcaption", "Scan to join"));

watch(["screen", "qr"], () => {
  const words = view.screen === "waiting" && h("p.muted", "Waiting for the GM to show a battle.");
  fill(regions.home, !inBattle() && h(".lobby", icon("home"), h("h1", "Warband"), words, joinCode()));
});

// NiceGUI reloads when a connection times out, which would strand the page on the browser's error screen.
// Here it keeps trying, and reloads only once the table has answered that it no longer knows this page.
let listening = false;
watch(["screen"], () => {
  if (listening) return;
  listening = true;
  window.socket.off("connect_error").on("connect_error", () => window.socket.active || location.reload());
});
