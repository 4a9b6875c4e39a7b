// Whether this browser is the admin's, and what the server then tells it.
import { Api, asRefusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { drop, heldLinks, hold, syncLinks } from "../lib/held_links.js";
import { takeFromAddress } from "../lib/links.js";
import { button } from "../lib/widgets.js";
import { count } from "../lib/words.js";

/** @import { Prompts } from "../lib/prompts.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Schemas } from "../types.js" */

const WRONG_LINK = 401;

function adminLinks() {
  return heldLinks().filter((link) => link.kind === "admin");
}

export class Admin {
  #refreshing = Promise.resolve();

  /**
   * @param {Store} store
   * @param {Prompts} prompts
   */
  constructor(store, prompts) {
    this.prompts = prompts;
    this.part = store.part("admin", { token: "", games: /** @type {Schemas["ListedGameReply"][]} */ ([]) });
  }

  get isSignedIn() {
    return Boolean(this.part.value.token);
  }

  /** Whether this browser holds an admin link, though the server may not have checked it yet. */
  get hasLink() {
    return adminLinks().length > 0;
  }

  get api() {
    return new Api(this.part.value.token);
  }

  get games() {
    return this.part.value.games;
  }

  /** @param {string} token */
  signIn(token) {
    hold({ game: "", token, kind: "admin" });
    void syncLinks();
    return this.refresh();
  }

  /** @returns {Promise<void>} */
  refresh() {
    const given = takeFromAddress();
    if (given) return this.signIn(given);
    this.#refreshing = this.#refreshing.then(() => this.#listGames());
    return this.#refreshing;
  }

  /** Fetches the list of games, with the newest admin link that still works. */
  async #listGames() {
    for (const { token } of adminLinks()) {
      try {
        return this.part.set({ token, games: await new Api(token).call("get", "/api/games") });
      } catch (error) {
        if (asRefusal(error).status !== WRONG_LINK) return;
        drop(token);
        void syncLinks();
        this.prompts.say("that admin link no longer works; raspad admin-link gives another", { isFault: true });
      }
    }
    this.part.set({ token: "", games: [] });
  }

  async #revoke() {
    const body = "Every admin link but this one will stop working, on every device.";
    if (!(await this.prompts.ask({ title: "Revoke the other admin links?", body, yes: "Revoke" }))) return;
    const { token } = this.part.value;
    const { revoked } = await this.api.call("post", "/api/admin/revoke");
    for (const link of adminLinks()) if (link.token !== token) drop(link.token);
    this.prompts.say(`${count(revoked, "link")} revoked`);
    await syncLinks();
  }

  async #signOut() {
    const body = "This device will forget the admin link. The command raspad admin-link gives another.";
    if (!(await this.prompts.ask({ title: "Sign out as admin?", body, yes: "Sign out" }))) return;
    for (const link of adminLinks()) drop(link.token);
    await Promise.all([this.refresh(), syncLinks()]);
  }

  view() {
    return [
      h("h3", {}, "Admin links"),
      h(
        "div.row",
        {},
        button("Revoke the others", () => this.#revoke()),
        button("Sign out", () => this.#signOut()),
      ),
    ];
  }
}
