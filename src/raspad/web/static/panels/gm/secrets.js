// Everyone's orders, and what judging would bring. The GM may be playing, so an address alone never shows them.
import { h } from "../../lib/dom.js";
import { badge, button, waiting } from "../../lib/widgets.js";
import { reportView } from "../results/report.js";
import { confirmationOf, named, paragraphs } from "./consequences.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Scene, Schemas } from "../../types.js" */
/** @import { Commands } from "./commands.js" */
/** @typedef {{visit?: object, turn?: number, orders?: Schemas["SecretsReply"], preview?: Scene, selected?: string}} Seen */

/**
 * @param {Game} game
 * @param {Commands} commands
 * @returns {{orders: () => PanelView, preview: () => PanelView}}
 */
export function secretParts(game, commands) {
  const part = game.store.part("gm/secrets", { seen: /** @type {Seen} */ ({}) });

  /** Returns the secrets that were asked for on this visit, in this turn. Each move makes the address a new `place`. */
  function seen() {
    const { seen } = part.value;
    return seen.visit === game.address.place && seen.turn === game.state.turn ? seen : {};
  }

  /**
   * @param {string} title
   * @param {"orders" | "preview"} look
   * @param {() => Promise<Seen>} load
   */
  function opening(title, look, load) {
    const show = async () => {
      const when = { visit: game.address.place, turn: game.state.turn };
      part.set({ seen: { ...when, ...(await load()) } });
    };
    const isShown = Boolean(seen().visit);
    const asked = game.answers.get(["gm/look", look], () => confirmationOf(game, { look }));
    const heading = h("h2.title", {}, title);
    if (!asked.value) return [heading, waiting(asked)];
    return [
      heading,
      !isShown && paragraphs(asked.value),
      h(
        "div.row",
        {},
        button(isShown ? "Look again" : "Show", () => commands.attempt("secrets", show), { "data-heir": true }),
        button("Back", () => game.address.go({ panel: "gm", part: "turn" }), { class: "quiet" }),
      ),
      commands.fault("secrets"),
    ];
  }

  /** @param {Schemas["SecretsReply"]} secrets */
  function sheets({ orders, draw, concessions = {}, questions }) {
    const sent = Object.entries(orders);
    const conceding = Object.entries(concessions);
    return [
      Object.entries(questions).map(([power, lines]) =>
        lines.map((line) =>
          h("p.warning", {}, `${game.power(power).name}’s line is in question, and counts for nothing. ${line}`),
        ),
      ),
      sent.length === 0 && h("p.hint", {}, "No orders are in."),
      sent.map(([power, text]) => [h("h3", {}, badge(game.power(power))), h("pre", {}, text || "(Blank)")]),
      h("h3", {}, "Votes for a draw"),
      h("p", {}, named(game, draw) || "None"),
      h("h3", {}, "Votes to concede"),
      conceding.length === 0 && h("p", {}, "None"),
      conceding.map(([seat, winner]) => h("p", {}, `${game.power(seat).name} concedes to ${game.power(winner).name}.`)),
    ];
  }

  function orders() {
    const load = async () => ({ orders: await game.api.call("get", "/api/games/{id}/gm/orders") });
    const secrets = seen().orders;
    return { content: [opening("The orders now in", "orders", load), secrets && sheets(secrets)] };
  }

  /** @returns {PanelView} */
  function preview() {
    const load = async () => ({ preview: await game.api.call("get", "/api/games/{id}/gm/preview") });
    const head = opening("Preview", "preview", load);
    const { preview: scene, selected } = seen();
    if (!scene) return { content: head, size: "half" };
    const select = (/** @type {string | null | undefined} */ place) =>
      part.set({ seen: { ...seen(), selected: place ?? undefined } });
    const { content, map } = reportView(game, { scene, powers: [], selected, select });
    return {
      content: [head, content],
      map: { ...map, caption: "Preview: nothing is judged", isMakeBelieve: true },
      size: "half",
      onEscape: () => select(null),
    };
  }

  return { orders, preview };
}
