// Makes a sandbox's orders the real ones, once the player has seen what comes and what goes.
import { asRefusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";

/** @import { Orders } from "../../ordering/orders.js" */
/** @import { Scratch } from "../../ordering/scratch.js" */
/** @import { Game } from "../../game/game.js" */

const MOVED_ON = "the game has moved on, so the sandbox’s orders were not made your real ones";

/**
 * @param {Game} game
 * @param {Orders} orders
 * @param {Scratch} scratch
 */
export async function handBack(game, orders, scratch) {
  const { turn } = game.state;
  const sheets = game.mine.map((power) => ({ power, sheet: orders.picker(power).sheet }));
  await Promise.all([scratch.flush(), ...sheets.map(({ sheet }) => sheet.send())]);
  await game.refresh().catch(asRefusal);
  if (game.state.turn !== turn) return game.prompts.say(MOVED_ON, { isFault: true });
  if (scratch.hasUnsaved || sheets.some(({ sheet }) => sheet.hasUnsaved || !sheet.reply)) {
    return game.prompts.say("the server cannot be reached; your real orders are as they were", { isFault: true });
  }
  const changes = sheets.map(({ power, sheet }) => {
    return { sheet, box: sheet.text, was: sheet.portable, now: scratch.texts()[power] ?? "" };
  });
  const coming = changes.flatMap(({ was, now }) => linesOnlyIn(now, was));
  const going = changes.flatMap(({ was, now }) => linesOnlyIn(was, now));
  if (coming.length + going.length === 0) return game.prompts.say("these are your real orders already");
  const body = [part("New", coming), part("No longer", going)];
  const isAgreed = await game.prompts.ask({ title: "Make these your real orders?", body, yes: "Replace my orders" });
  if (game.state.turn !== turn) return game.prompts.say(MOVED_ON, { isFault: true });
  if (!isAgreed) return;
  for (const { sheet, box, was, now } of changes) if (was !== now) sheet.replace(box, now);
  game.address.go({ panel: "orders" });
}

/**
 * @param {string} text
 * @param {string} other
 */
function linesOnlyIn(text, other) {
  const known = new Set(other.split("\n"));
  return text.split("\n").filter((line) => line.trim() && !known.has(line));
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
function part(heading, lines) {
  return lines.length > 0 && [h("h3", {}, heading), h("pre", {}, lines.join("\n"))];
}
