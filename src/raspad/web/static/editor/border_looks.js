// What a border's line and its words say about it, and the legend that explains them.
import { h } from "../lib/dom.js";
import { swatch } from "./symbols.js";

/** @import { Board, Border } from "./board.js" */

/** @type {Record<Border["by"], {words: string, tag: string}>} */
export const PASSAGES = {
  army: { words: "Armies", tag: "A" },
  fleet: { words: "Fleets", tag: "F" },
  both: { words: "Both", tag: "A F" },
};

/** @type {Record<Border["basis"], string>} least certain first */
const BASES = {
  judged: "Judged",
  inferred: "Inferred",
  geography: "Geography",
  "": "No basis given",
  corrected: "Corrected",
  stated: "Stated",
  confirmed: "Confirmed",
};

/** @param {Border} border */
export function looksOf({ by, basis }) {
  return basis ? [`by-${by}`, basis] : [`by-${by}`];
}

/** @param {Border} border */
export function tagOf({ a, b, by, crossing }) {
  const coasts = [a, b].flatMap((end) => end.split("/").slice(1));
  return [PASSAGES[by].tag, ...coasts, crossing && "⇄"].filter(Boolean).join(" ");
}

/** @param {Border} border */
export function wordsOf({ by, crossing, basis, section }) {
  const source = [basis, section && `§${section}`].filter(Boolean).join(" ");
  return [PASSAGES[by].words.toLowerCase(), crossing && "crossing", source].filter(Boolean).join(" · ");
}

/**
 * Draws the legend, with only the kinds of border that this board has.
 * @param {Board} board
 */
export function legend({ reply }) {
  const entry = (/** @type {string[]} */ looks, /** @type {string} */ words) => h("li", {}, swatch(looks), words);
  const bases = Object.entries(BASES).filter(([basis]) => reply.borders.some((border) => border.basis === basis));
  return [
    entry(["by-army"], "A: armies"),
    entry(["by-fleet"], "F: fleets"),
    entry(["by-both"], "A F: both"),
    reply.borders.some((border) => border.crossing) && h("li", {}, "⇄ crossing"),
    bases.map(([basis, words]) => entry([basis], words)),
    reply.provinces.some((province) => province.doubts.length) && entry(["doubt"], "?: none, but doubtful"),
  ];
}
