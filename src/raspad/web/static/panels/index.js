// The panels, in the order of their tabs.

import { explainTerms } from "../lib/terms.js";
import { Orders } from "../ordering/orders.js";
import { gmPanel } from "./gm/panel.js";
import { lobbyPanel } from "./lobby/panel.js";
import { ordersPanel } from "./orders/panel.js";
import { overviewPanel } from "./overview/panel.js";
import { pressPanel } from "./press/panel.js";
import { resultsPanel } from "./results/panel.js";
import { Sandbox } from "./sandbox/panel.js";

/** @param {import("../game/game.js").Game} game */
export function createPanels(game) {
  const { players, nuclear, provinces } = game.variant;
  const names = [...Object.values(provinces), ...[...players, ...nuclear].map((power) => power.name)];
  explainTerms(game.store, { game: game.state.id }, names);
  const orders = new Orders(game);
  const sandbox = new Sandbox(game, orders);
  return [
    lobbyPanel(game),
    ordersPanel(game, orders),
    resultsPanel(game),
    pressPanel(game, { sandbox, orders }),
    sandbox.panel(),
    overviewPanel(game),
    gmPanel(game),
  ];
}
