// Starts a game's page, and keeps it in step with the server.
import { Api, asRefusal } from "../lib/api.js";
import { Device } from "../lib/device.js";
import { draw, h } from "../lib/dom.js";
import { guardAgainstDoubleTaps } from "../lib/double_tap.js";
import { follow, pause, RETRY_MS } from "../lib/follow.js";
import { forgetLink, takeLink } from "../lib/links.js";
import { Store } from "../lib/store.js";
import { waiting } from "../lib/widgets.js";
import "../lib/worker.js";
import { seatOf } from "../ordering/unsent.js";
import { createPanels } from "../panels/index.js";
import { Game, learn } from "./game.js";
import { Page } from "./page.js";

/** @import { Refusal } from "../lib/api.js" */

const WRONG_LINK = 401;

/**
 * Replaces the whole page with a message that the link or the game is gone.
 * @param {Api} api
 * @param {Refusal} refusal
 */
async function showGone(api, refusal) {
  const isLinkDead = refusal.status === WRONG_LINK;
  if (isLinkDead) await forgetLink(api.game, api.token);
  const body = document.createElement("body");
  body.className = "plain";
  document.body = body;
  const way = isLinkDead ? h("a", { href: location.pathname }, "Go on without it") : h("a", { href: "/" }, "My games");
  draw(body, h("main", {}, h("h1", {}, "Raspad"), h("p.warning", {}, `Sorry: ${refusal.message}.`), way));
}

/**
 * Fetches something that the page cannot start without, trying again while the line is down.
 * @template T
 * @param {() => Promise<T>} load
 */
async function untilLoaded(load) {
  for (;;) {
    try {
      return await load();
    } catch (error) {
      const refusal = asRefusal(error);
      if (!refusal.isPassing) throw refusal;
      const panel = document.getElementById("panel"); // it has gone if another request found the link dead
      if (panel) draw(panel, waiting({ fault: refusal.message }));
      await pause(RETRY_MS);
    }
  }
}

/**
 * Fetches the state, and shows whether the server could be reached.
 * @param {Page} page
 */
async function refresh(page) {
  try {
    await page.game.refresh();
    page.connection.set({ isOffline: false });
  } catch (error) {
    page.connection.set({ isOffline: asRefusal(error).isPassing });
    throw error;
  }
}

async function main() {
  const id = location.pathname.split("/")[2];
  // The outlines need no link, so they fill the line while the small requests go to and fro.
  const outlines = untilLoaded(() => new Api("", id).call("get", "/api/games/{id}/outlines"));
  outlines.catch(() => {}); // a refusal is shown below
  const api = new Api(await takeLink(id), id);
  addEventListener("hashchange", () => location.reload()); // another link was pasted into this tab
  guardAgainstDoubleTaps();
  try {
    const known = await untilLoaded(() => learn(api));
    /** @type {Element} */ (document.querySelector("svg.definitions")).innerHTML = (await outlines).svg;
    const game = new Game(new Store(new Device(`${id}/${seatOf(known.state)}`)), api, known);
    const page = new Page(game, createPanels(game));
    page.draw();
    const ticking = setInterval(() => page.drawHeader(), 1000);
    await follow(api, () => refresh(page)).finally(() => {
      clearInterval(ticking);
      game.store.close();
    });
  } catch (error) {
    await showGone(api, asRefusal(error));
  }
}

main();
