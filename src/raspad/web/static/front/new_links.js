// Links that the server gives only once. They stay on the page, across reloads, until they are dismissed.
import { Api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { linkField } from "../lib/link_field.js";
import { useLink } from "../lib/links.js";
import { button } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @import { Link } from "../lib/held_links.js" */
/** @import { Prompts } from "../lib/prompts.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Schemas } from "../types.js" */
/** @import { MyGames } from "./my_games.js" */
/** @typedef {{label: string, path: string}} Shown */
/** @typedef {{gm: Link, name: string, advice: string, notes: string[], links: Shown[]}} Batch */

const GM = "GM";
const GM_ADVICE = "Whoever has this link runs the game.";
const LOBBY_ADVICE = "Post the invitation where your players are, and keep the GM's link to yourself.";
const SEATS_ADVICE = "Send each player their own link. The GM can replace one that is lost.";

export class NewLinks {
  /**
   * @param {Store} store
   * @param {Prompts} prompts
   * @param {MyGames} myGames
   */
  constructor(store, prompts, myGames) {
    this.prompts = prompts;
    this.myGames = myGames;
    this.part = store.part("new links", { batches: /** @type {Batch[]} */ ([]) }, { kept: true });
  }

  /**
   * @param {Schemas["NewGameReply"]} made
   * @param {{id: string, name: string}[]} players
   * @param {string[]} notes
   */
  showGame(made, players, notes = made.notes) {
    const nameOf = (/** @type {string} */ id) => players.find((power) => power.id === id)?.name ?? id;
    const links = [{ label: GM, path: made.gm.link }];
    for (const { powers, link } of made.seats) {
      if (link) links.push({ label: (powers ?? []).map(nameOf).join(", "), path: link });
    }
    const isLobby = made.invite && !made.seats.some((seat) => seat.link);
    if (made.invite)
      links.unshift({ label: isLobby ? "Invitation" : "Invitation to absent players' seats", path: made.invite.link });
    links.push({ label: "Spectators", path: made.public });
    const gm = /** @type {Link} */ ({ game: made.id, token: made.gm.token, kind: "gm" });
    this.#show({ gm, name: made.name, advice: isLobby ? LOBBY_ADVICE : SEATS_ADVICE, notes, links });
    if (made.invite) void this.myGames.add([{ game: made.id, token: made.invite.token, kind: "invitation" }]);
  }

  /** @param {Schemas["NewGameReply"]} made */
  async showImported(made) {
    const notes = [...made.notes, "It is paused until the GM resumes it."];
    this.showGame(made, [], notes); // the links are kept before anything else can fail
    const { players } = await new Api("", made.id).call("get", "/api/games/{id}/variant");
    this.showGame(made, players, notes);
  }

  /**
   * @param {{id: string, name: string}} game
   * @param {Schemas["LinkReply"]} reply
   */
  showGmLink({ id, name }, { token, link }) {
    const earlier = this.part.value.batches.find((batch) => batch.gm.game === id);
    const others = earlier?.links.filter((each) => each.label !== GM) ?? [];
    this.#show({
      gm: { game: id, token, kind: "gm" },
      name,
      advice: earlier?.advice ?? GM_ADVICE,
      notes: ["The GM's old links have stopped working."],
      links: [{ label: GM, path: link }, ...others],
    });
  }

  /** @param {string} game */
  withdraw(game) {
    this.part.set({ batches: this.#without(game) });
  }

  /** @param {Batch} batch */
  #show(batch) {
    this.part.set({ batches: [batch, ...this.#without(batch.gm.game)] });
    void this.myGames.add([batch.gm]);
    requestAnimationFrame(() => /** @type {HTMLElement | null} */ (document.querySelector(".made"))?.focus());
  }

  /** @param {string} game */
  #without(game) {
    return this.part.value.batches.filter((batch) => batch.gm.game !== game);
  }

  /** @param {Batch} batch */
  async #dismiss(batch) {
    const body = "Players' links cannot be shown again, only replaced. This device stays signed in as the GM.";
    const confirmation = { title: "Have you sent the links?", body, yes: "Dismiss" };
    if (batch.advice === SEATS_ADVICE && !(await this.prompts.ask(confirmation))) return;
    this.withdraw(batch.gm.game);
  }

  view() {
    return h(
      "div",
      {},
      this.part.value.batches.map((batch) => this.#card(batch)),
    );
  }

  /** @param {Batch} batch */
  #card(batch) {
    const { gm, name, advice, notes, links } = batch;
    const all = links.map(({ label, path }) => `${label}: ${location.origin}${path}`).join("\n");
    const open = () => {
      useLink(gm);
      location.assign(`/games/${gm.game}`);
    };
    return h(
      "section.card.made",
      { key: gm.game, tabindex: -1 },
      h("h2", {}, name),
      h("p", {}, advice),
      notes.map((note) => h("p.warning", {}, sentence(note))),
      links.map(({ label, path }) => linkField(label, path, this.prompts)),
      h(
        "div.row",
        {},
        button("Open as GM", open, { class: "primary" }),
        advice === SEATS_ADVICE && button("Copy them all", () => this.prompts.copy(all)),
        button("Dismiss", () => this.#dismiss(batch)),
      ),
    );
  }
}
