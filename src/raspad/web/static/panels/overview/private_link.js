// The reader's own link, to keep or to carry to another device. It is on screen only while it is asked for.
import { asRefusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { forgetLink } from "../../lib/links.js";
import { button, waiting } from "../../lib/widgets.js";
import { removeThisDevice } from "./channels.js";
import { forgetBoard } from "./kept_board.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {() => PanelView}
 */
export function createPrivateLink(game) {
  // Each move makes a new place, so leaving hides the link again.
  const asked = game.store.part("private link", { at: /** @type {object | null} */ (null) });

  return () => {
    const isShown = asked.value.at === game.address.place;
    const toggle = () => asked.set({ at: isShown ? null : game.address.place });
    const link = `${location.origin}${location.pathname}#${game.api.token}`;
    const danger = game.state.role === "gm" ? "run this game and read all orders" : "play as you and read your press";
    return {
      size: "full",
      content: [
        h("h2.title", {}, "My private link"),
        h("p.warning", {}, `Anyone who has this link can ${danger}. Keep it to yourself.`),
        h("p", {}, "Save it somewhere safe, or use it to play on another device."),
        h(
          "div.row",
          {},
          button(isShown ? "Hide my link" : "Show my link", toggle, { class: "primary" }),
          button("Copy my link", () => game.prompts.copy(link)),
        ),
        isShown && h("div.card.secret", {}, h("div.code", {}, code(game)), h("p", {}, link)),
        h("h2", {}, "Not your device?"),
        button("Forget on this device", () => forget(game)),
      ],
    };
  };
}

/**
 * Draws the QR code, black on white in either theme, because not every scanner reads the reverse.
 * @param {Game} game
 */
function code(game) {
  const body = { origin: location.origin };
  const answer = game.answers.get(["link code"], () => game.api.call("post", "/api/games/{id}/link-code", { body }));
  if (!answer.value) return waiting(answer);
  const { rows } = answer.value;
  const squares = rows.flatMap((row, y) => [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  return h(
    "svg",
    { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "My link as a QR code" },
    h("rect", { width: rows.length, height: rows.length, fill: "#ffffff" }),
    h("path", { d: squares.join(""), fill: "#000000", "shape-rendering": "crispEdges" }),
  );
}

/** @param {Game} game */
async function forget(game) {
  const isSure = await game.prompts.ask({
    title: "Forget your link here?",
    body:
      "You stay in the game, but you will need the link to come back, so save it first. " +
      "Drafts and anything not yet sent are wiped from this device, and its notices stop.",
    yes: "Forget it",
  });
  if (!isSure) return;
  await removeThisDevice(game.api).catch(asRefusal); // a bad line must not leave the seat open here
  await forgetLink(game.api.game, game.api.token);
  const { device } = game.store;
  for (const name of device.names()) device.remove(name);
  await forgetBoard(game.api.game).finally(() => location.replace(location.pathname));
}
