// The server gives a link once and keeps only its hash, so a new one stays on this device until it is dismissed.
import { h } from "../../lib/dom.js";
import { linkField } from "../../lib/link_field.js";
import { button } from "../../lib/widgets.js";
import { once } from "./commands.js";

/** @import { Game } from "../../game/game.js" */
/** @typedef {{seat: string, kind: "link" | "invitation", label: string, path: string}} NewLink */

/**
 * @param {Game["state"]} state
 * @param {string} seat its first power
 */
function isOffered({ table }, seat) {
  return table.some(({ powers, offered }) => offered && powers.includes(seat));
}

export class NewSeatLinks {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.kept = game.store.part("gm/links", { links: /** @type {NewLink[]} */ ([]) }, { kept: true });
    this.latest = game.store.part("gm/latest link", { path: "" });
    game.watch((before) => {
      for (const { seat, kind } of this.kept.value.links) {
        if (kind === "invitation" && isOffered(before.state, seat) && !isOffered(game.state, seat))
          this.drop(seat, kind);
      }
    });
  }

  /**
   * Adds a link, in place of the seat's earlier one, which no longer works.
   * @param {NewLink} link
   */
  add(link) {
    this.drop(link.seat, link.kind);
    this.kept.set({ links: [link, ...this.kept.value.links] });
    this.latest.set({ path: link.path });
  }

  /**
   * @param {string} seat
   * @param {NewLink["kind"][]} kinds
   */
  drop(seat, ...kinds) {
    this.kept.set({ links: this.kept.value.links.filter((link) => link.seat !== seat || !kinds.includes(link.kind)) });
  }

  view() {
    const working = this.kept.value.links.filter(
      ({ seat, kind }) => kind === "link" || isOffered(this.game.state, seat),
    );
    const cards = working.map((link) => this.#card(link));
    return h("div", {}, cards);
  }

  /** @param {NewLink} link */
  #card({ seat, kind, label, path }) {
    const drawn = once((card) => {
      if (this.latest.value.path !== path) return;
      this.latest.set({ path: "" });
      card.focus();
    });
    const advice = kind === "link" ? "Send it to that player alone." : "The first to join with it takes the seat.";
    return h(
      "div.card.gm-link",
      { key: path, tabindex: -1, role: "group", "aria-label": `New: ${label}`, drawn },
      linkField(label, path, this.game.prompts),
      h(
        "div.row",
        {},
        h("span.hint.grow", {}, `${advice} Once dismissed, it cannot be shown again.`),
        button("Dismiss", () => this.drop(seat, kind), { "aria-label": `Dismiss: ${label}` }),
      ),
    );
  }
}
