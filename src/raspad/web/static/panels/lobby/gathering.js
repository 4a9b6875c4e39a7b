// The GM's side of the lobby.
import { Api, asRefusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { hold, syncLinks } from "../../lib/held_links.js";
import { linkField } from "../../lib/link_field.js";
import { forgetLink, linksOf, useLink } from "../../lib/links.js";
import { button, select, waiting } from "../../lib/widgets.js";
import { isAgreed } from "../gm/consequences.js";
import { openSeats, seatName } from "./wishes.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Link } from "../../lib/held_links.js" */
/** @import { Schemas } from "../../types.js" */

/**
 * Finds the invitation among this browser's links. The server keeps only a hash, so it cannot show it again.
 * @param {Game} game
 */
function heldInvitation(game) {
  return linksOf(game.state.id).find((link) => link.kind === "invitation");
}

/**
 * Whether the invitation still works. It may have been replaced from another device.
 * @param {Link} link
 */
async function isAlive({ game, token }) {
  try {
    await new Api(token, game).call("get", "/api/games/{id}");
    return true;
  } catch (error) {
    if (asRefusal(error).isPassing) throw error;
    return false;
  }
}

/** @param {Game} game */
async function replaceInvitation(game) {
  const body = "The old one will stop working. Those who have joined stay.";
  if (!(await game.prompts.ask({ title: "Make a new invitation?", body, yes: "Make it" }))) return;
  const { id } = game.state;
  const { token } = await game.api.call("post", "/api/games/{id}/gm/invite");
  for (const link of linksOf(id)) if (link.kind === "invitation") void forgetLink(id, link.token);
  hold({ game: id, token, kind: "invitation" });
  game.store.changed();
  await syncLinks();
}

/**
 * Shows the game's own invitation, and lets the GM replace it.
 * @param {Game} game
 */
export function invitation(game) {
  const link = heldInvitation(game);
  const replacing = button("New invitation", () => replaceInvitation(game), { key: "replace" });
  const alive = link && game.answers.get(["invitation", link.token], () => isAlive(link), game.state.log.events);
  if (alive && alive.value === undefined) return waiting(alive);
  if (!link || !alive?.value) {
    return [h("p", {}, "This device does not hold the invitation. You can make a new one."), replacing];
  }
  const play = () => {
    useLink(link);
    location.assign(location.pathname);
  };
  const hasJoined = linksOf(link.game).some((each) => each.kind === "seat");
  return [
    linkField("Invitation", `${location.pathname}#${link.token}`, game.prompts),
    h("div.row", {}, replacing, !hasJoined && game.state.lobby && button("Join as a player too", play)),
  ];
}

/** @param {Game} game */
async function start(game) {
  if (!(await isAgreed(game, { start: true }))) return;
  await game.api.call("post", "/api/games/{id}/gm/start");
  await game.refresh();
}

/** @param {Game} game */
export function gathering(game) {
  return [
    h("h2.title", {}, "Gather your players"),
    invitation(game),
    h(
      "div.row",
      {},
      button("Start now", () => start(game), { class: "primary" }),
      h("span.hint", {}, "Bots take the empty seats."),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {Schemas["JoinerReply"]} joiner
 */
export function joinerTools(game, { name, number, pinned }) {
  const path = { number: String(number) };

  /** @param {string} power */
  async function pin(power) {
    const request = { path, body: { power: power || null } };
    await game.api.call("put", "/api/games/{id}/gm/joiners/{number}", request).finally(() => game.refresh());
  }

  async function remove() {
    const body = "Their link stops working. They can join again unless you make a new invitation.";
    if (!(await game.prompts.ask({ title: `Remove ${name}?`, body, yes: "Remove" }))) return;
    await game.api.call("delete", "/api/games/{id}/gm/joiners/{number}", { path });
    await game.refresh();
  }

  /** @type {[string, string][]} */
  const seats = openSeats(game).map((powers) => [powers[0], seatName(game, powers)]);
  return [
    select(`Seat for ${name}`, [["", "By their wishes"], ...seats], pinned ?? "", pin),
    button("Remove", remove, { "aria-label": `Remove ${name}` }),
  ];
}
