// The panels, in the order of their tabs.
import { gmPanel } from "./gm/panel.js";
import { lobbyPanel } from "./lobby/panel.js";
import { ordersPanel } from "./orders/panel.js";
import { overviewPanel } from "./overview/panel.js";
import { pressPanel } from "./press/panel.js";
import { resultsPanel } from "./results/panel.js";
import { sandboxPanel } from "./sandbox/panel.js";

/** @param {import("../game/game.js").Game} game */
export function createPanels(game) {
  return [
    lobbyPanel(game),
    ordersPanel(game),
    resultsPanel(game),
    pressPanel(game),
    sandboxPanel(game),
    overviewPanel(game),
    gmPanel(game),
  ];
}
