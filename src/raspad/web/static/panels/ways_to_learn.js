// The ways from a game to the guide and the lessons, for that game's rules.
import { h } from "../lib/dom.js";
import { learnAddress } from "../lib/terms.js";

export function waysToLearn() {
  return h(
    "div.row",
    {},
    h("a.way", { href: learnAddress() }, "How to play"),
    h("a.way", { href: learnAddress("lessons") }, "Lessons"),
  );
}
