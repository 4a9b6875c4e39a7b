// The last step: what games are drawn on, and how to start one.
import { h } from "../lib/dom.js";
import { choice, pictureField } from "./pieces.js";

/** @import { Board } from "./board.js" */
/** @import { Editor } from "./editor.js" */

/**
 * @param {Editor} editor
 * @param {Board} board
 * @param {boolean} isFinished until then it is folded away
 */
export function playing(editor, board, isFinished) {
  const { is_playable: isPlayable, folder, server_folder: serverFolder, name } = board.reply;
  const steps = [
    !isPlayable && h("p.warning", {}, "No game can start until its faults are mended."),
    h("p", {}, "To offer it on your server, run this where you run raspad serve:"),
    h("pre", {}, `raspad variant copy "${folder}" "${serverFolder}"`),
    h(
      "p.hint",
      {},
      `The New game form then lists ${name}, with no restart. `,
      "If the server has --data, write that folder for raspad-data. To replace an earlier copy, delete it first.",
    ),
    h("p", {}, "For a game by post:"),
    h("pre", {}, `raspad new game.json --variant "${folder}"`),
    board.reply.picture && mapChoice(editor, board),
  ];
  if (isFinished) return h("div.card", {}, h("h3", {}, "Play on this board"), steps);
  return h("details", { key: "playing" }, h("summary", {}, "Play on this board"), steps);
}

/**
 * @param {Editor} editor
 * @param {Board} board
 */
function mapChoice(editor, { reply }) {
  const setPlay = (/** @type {boolean} */ play) => editor.session.send({ kind: "play_on_picture", play });
  const playOn = async (/** @type {File} */ file) => {
    await editor.loadPicture(file);
    await setPlay(true);
  };
  /** @type {[string, string][]} */
  const maps = [
    ["own", reply.has_map ? "Raspad's own map" : "A diagram"],
    ["picture", "This picture"],
  ];
  return [
    choice("Games are drawn on", maps, reply.plays_on_picture ? "picture" : "own", (map) => setPlay(map === "picture")),
    h("p.hint", {}, "Any units or owners that are painted on a picture would show in every turn."),
    pictureField("Or on a blank picture of the same map", playOn),
  ];
}
