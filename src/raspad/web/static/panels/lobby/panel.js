// Before a game starts, and for anyone who comes with an invitation.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { waysToLearn } from "../ways_to_learn.js";
import { gathering, joinerTools } from "./gathering.js";
import { joined } from "./joined.js";
import { joining } from "./joining.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */
/** @import { MapName } from "../../game/stage.js" */
/** @import { Schemas } from "../../types.js" */

/**
 * @param {Game} game
 * @param {Schemas["LobbyReply"]} lobby
 */
function whoIsWaiting(game, lobby) {
  const isGm = game.state.role === "gm";
  const rows = lobby.joiners.map((joiner) =>
    h("li", { key: joiner.name }, h("span", {}, joiner.name), isGm && joinerTools(game, joiner)),
  );
  return [
    h("h3", {}, `${lobby.joined} of ${lobby.seats} have joined`),
    h("ul.joiners", { class: isGm && "with-tools" }, rows),
    h("p.hint", {}, "The game starts when the last seat is filled."),
  ];
}

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function lobbyPanel(game) {
  const favorButton = () => game.variant.favor && button("See the Favor setup", showFavor);
  const invitee = joining(game, favorButton);
  const joiner = joined(game, favorButton);
  const looking = game.store.part("lobby/map", { map: /** @type {MapName} */ ("board"), times: 0 });
  const openedAsJoiner = Boolean(game.state.lobby?.you);
  const isOffered = () => openedAsJoiner || Boolean(game.state.lobby || game.state.invitation);

  // What a page keeps on the device is filed under its seat, so a joiner's page starts again as that seat's.
  game.watch((before) => {
    if (before.state.lobby?.you && !game.state.lobby) location.replace(location.pathname);
  });

  function showFavor() {
    game.panelSize.set({ size: "half" });
    looking.set({ map: "favor", times: looking.value.times + 1 });
  }

  function ownPart() {
    const { lobby, invitation, role } = game.state;
    if (invitation) return invitee();
    if (!lobby) return h("h2.title", {}, "The game has started…");
    if (lobby.you) return joiner(lobby.you);
    if (role === "gm") return gathering(game);
    return [h("h2.title", {}, "Not started yet"), h("p", {}, "To play, ask the GM for the invitation link.")];
  }

  function view() {
    const { lobby } = game.state;
    const { map, times } = looking.value;
    const learning = [h("h3", {}, "New to the game?"), waysToLearn()];
    const content = [h("div", {}, ownPart()), learning, lobby && whoIsWaiting(game, lobby)];
    const caption = lobby ? "The starting position" : undefined;
    return { content, map: { scene: game.scene, caption, follow: { key: `lobby ${times}`, places: [], map } } };
  }

  return { name: "lobby", label: game.state.lobby ? "Lobby" : "Invitation", isOffered, isHome: isOffered, view };
}
