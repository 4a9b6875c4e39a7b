// The games whose links this browser holds, the most pressing first.
import { Api, asRefusal } from "../lib/api.js";
import { Device } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { follow } from "../lib/follow.js";
import { heldLinks, hold, syncLinks } from "../lib/held_links.js";
import { forgetLink, linksOf, useLink } from "../lib/links.js";
import { badge, button } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";
import { removeThisDevice } from "../panels/overview/channels.js";
import { forgetBoard } from "../panels/overview/kept_board.js";
import { deadlineWords, presentTask, summarise } from "./summary.js";

/** @import { Link } from "../lib/held_links.js" */
/** @import { Prompts } from "../lib/prompts.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Summary } from "./summary.js" */

const TELLS_LINKS_APART = 6; // characters
const WRONG_LINK = 401;
const LOOK_MS = 30_000; // for a card that cannot wait at the server, because other cards and tabs do
// A restored backup may bring a game back, so its link is only hidden for this long, and then forgotten.
const GONE_LINK_KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const ROLES = { admin: "", unchecked: "", seat: "Joined", gm: "GM", invitation: "Invited" };
/** @type {Summary} */
const UNKNOWN = {
  name: "A game",
  kind: "unchecked",
  powers: [],
  stage: "Loading…",
  deadline: null,
  task: "",
  isDue: false,
  isOver: false,
  unread: 0,
  hasNews: false,
};

/**
 * Names a link by the start of its secret, so that a link that is forgotten elsewhere leaves no copy here.
 * @param {Link} link
 */
function nameOf({ game, token }) {
  return `${game} ${token.slice(0, TELLS_LINKS_APART)}`;
}

/** Returns the links to list. An invitation is left out once the browser has a better link to that game. */
function listedLinks() {
  const links = heldLinks().filter((link) => link.kind !== "admin");
  return links.filter((link) => link.kind !== "invitation" || linksOf(link.game)[0].token === link.token);
}

/**
 * @param {Summary} one
 * @param {Summary} other
 */
function byUrgency(one, other) {
  const never = Number.MAX_SAFE_INTEGER;
  if (one.isOver !== other.isOver) return one.isOver ? 1 : -1;
  if (one.isDue !== other.isDue) return one.isDue ? -1 : 1;
  const sooner = Math.round((one.deadline ?? never) - (other.deadline ?? never));
  return sooner || one.name.localeCompare(other.name) || one.kind.localeCompare(other.kind);
}

/**
 * Fetches a game's name without a link, so that the holder of a dead link can tell which GM to ask.
 * @param {string} game
 */
async function publicName(game) {
  try {
    const state = await new Api("", game).call("get", "/api/games/{id}");
    return state.name;
  } catch (error) {
    asRefusal(error);
    return UNKNOWN.name;
  }
}

export class MyGames {
  /** @type {Map<string, AbortController>} What stops the following of each link's game, by its secret. */
  #followed = new Map();
  /** @type {Map<string, symbol>} The newest request for each link, so that a slower, older reply is dropped. */
  #newest = new Map();

  /**
   * @param {Store} store
   * @param {Prompts} prompts
   */
  constructor(store, prompts) {
    this.store = store;
    this.prompts = prompts;
    // Kept, so that the list shows at once on a slow line.
    this.known = store.part("summaries", { byLink: /** @type {Record<string, Summary>} */ ({}) }, { kept: true });
    this.connection = store.part("connection", { unreached: /** @type {string[]} */ ([]) });
  }

  get unread() {
    return this.#shownLinks().reduce((sum, link) => sum + this.#summary(link).unread, 0);
  }

  get isEmpty() {
    return this.#shownLinks().length === 0;
  }

  #shownLinks() {
    return listedLinks().filter((link) => !this.#summary(link).goneSince);
  }

  /** @param {Link} link */
  #summary(link) {
    return this.known.value.byLink[nameOf(link)] ?? UNKNOWN;
  }

  /**
   * @param {Link} link
   * @returns {Summary}
   */
  #card(link) {
    const summary = this.#summary(link);
    return { ...summary, ...presentTask(link, summary) };
  }

  /** @param {Link[]} links */
  async add(links) {
    for (const link of links) hold(link);
    await Promise.all([syncLinks(), this.refresh()]);
  }

  async refresh() {
    this.#keep({});
    await Promise.all(listedLinks().map((link) => this.#refreshCard(link, new Api(link.token, link.game))));
  }

  /**
   * Stores new summaries, drops those of forgotten links, and follows just the games that go on.
   * @param {Record<string, Summary>} fresh by each link's secret
   */
  #keep(fresh) {
    const entries = listedLinks().map((link) => [nameOf(link), fresh[link.token] ?? this.#summary(link)]);
    this.known.set({ byLink: Object.fromEntries(entries) });
    const live = this.#shownLinks().filter((link) => !this.#summary(link).isOver);
    for (const [token, following] of this.#followed) {
      if (live.some((link) => link.token === token)) continue;
      following.abort();
      this.#followed.delete(token);
    }
    for (const link of live) if (!this.#followed.has(link.token)) this.#follow(link);
  }

  /** @param {Link} link */
  #follow(link) {
    const [api, following] = [new Api(link.token, link.game), new AbortController()];
    this.#followed.set(link.token, following);
    void follow(api, () => this.#refreshCard(link, api), { signal: following.signal, lookMs: LOOK_MS });
  }

  /**
   * @param {Link} link
   * @param {Api} api
   */
  async #refreshCard(link, api) {
    const request = Symbol("request");
    this.#newest.set(link.token, request);
    const summary = await this.#ask(link, api);
    if (this.#newest.get(link.token) !== request) return;
    const others = this.connection.value.unreached.filter((name) => name !== nameOf(link));
    this.connection.set({ unreached: summary ? others : [...others, nameOf(link)] });
    if (!summary) return;
    const held = heldLinks().find((each) => each.token === link.token);
    if (held?.kind === "unchecked" && summary.kind !== "unchecked") hold({ ...link, kind: summary.kind });
    if (summary.goneSince && Date.now() - summary.goneSince > GONE_LINK_KEPT_MS) void forgetLink(link.game, link.token);
    this.#keep({ [link.token]: summary });
  }

  /**
   * Fetches a link's summary. Returns null if no answer came.
   * @param {Link} link
   * @param {Api} api
   * @returns {Promise<Summary | null>}
   */
  async #ask(link, api) {
    try {
      return await summarise(api, this.#summary(link));
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.isPassing) return null;
      const known = this.#summary(link);
      const isDeleted = refusal.code === "not_found";
      if (isDeleted || (refusal.status === WRONG_LINK && link.kind === "invitation")) {
        const isNews = isDeleted && !known.goneSince && known.name !== UNKNOWN.name;
        if (isNews) this.prompts.say(`The game ${known.name} has been deleted`);
        return { ...known, goneSince: known.goneSince ?? Date.now() };
      }
      const name = known.name === UNKNOWN.name ? await publicName(link.game) : known.name;
      return { ...UNKNOWN, name, powers: known.powers, isOver: true, fault: refusal.message };
    }
  }

  /** @param {Link} link */
  async #forget(link) {
    const { name, fault } = this.#summary(link);
    const body =
      "The game goes on, and you will need its link to come back. " +
      "Anything not yet sent from here is lost, and this device's notices stop.";
    const confirmation = { title: `Forget ${name} on this device?`, body, yes: "Forget" };
    if (!fault && !(await this.prompts.ask(confirmation))) return;
    if (!fault) await removeThisDevice(new Api(link.token, link.game)).catch(asRefusal);
    const others = linksOf(link.game).filter((each) => each.token !== link.token);
    const isLast = others.every((each) => each.kind === "invitation");
    const gone = isLast ? [link, ...others] : [link];
    // What was written under a dead link is kept, for the same player may be given a new one.
    if (isLast && !fault) {
      const drafts = new Device(link.game);
      for (const draft of drafts.names()) drafts.remove(draft);
    }
    const forgetting = gone.map((each) => forgetLink(each.game, each.token));
    this.store.changed(); // the row goes at once, however slow the line
    await Promise.all([...forgetting, this.refresh()]);
    if (isLast) await forgetBoard(link.game);
  }

  view() {
    const links = this.#shownLinks().sort((one, other) => byUrgency(this.#card(one), this.#card(other)));
    if (!links.length) return null;
    const isOffline = links.some((link) => this.connection.value.unreached.includes(nameOf(link)));
    return h(
      "section",
      { id: "my-games" },
      h("h2", {}, "My games", isOffline && h("span.bad", {}, " · no connection")),
      h(
        "ul.bare",
        {},
        links.map((link) => this.#row(link)),
      ),
    );
  }

  /** @param {Link} link */
  #row(link) {
    const { name, powers, stage, deadline, task, isDue, unread, hasNews, fault } = this.#card(link);
    const who = powers.length ? powers.map(badge) : ROLES[link.kind];
    return h(
      "li.card.my-game",
      { key: link.token, class: isDue && "due" },
      h(
        "a",
        { href: `/games/${link.game}`, onclick: () => useLink(link) },
        h("span.heading", {}, h("b", {}, name), h("span.who", {}, who)),
        fault ? h("span.bad", {}, sentence(fault)) : h("span", {}, stage),
        deadline !== null && h("span.hint", {}, deadlineWords(deadline)),
        h(
          "span.marks",
          {},
          task && h("span.task", {}, task),
          unread > 0 && h("span.count", {}, `${unread} unread`),
          hasNews && h("span.hint", {}, "News since your last visit"),
        ),
      ),
      button("×", () => this.#forget(link), { class: "quiet", "aria-label": `Forget ${name} on this device` }),
    );
  }
}
