// Narrows the judge's list of legal orders, tap by tap, down to one. It knows the notation, and no rule.

export const province = location => location.split("/")[0];

/** An order as a verb and the places to tap for it. */
function steps(order) {
  const words = order.replace(" via convoy", "").split(" ");
  const last = province(words.at(-1));
  if (words[2] === "-" && (words.length > 4 || order.endsWith("via convoy"))) return { order, verb: "Go by convoy", taps: [last] };
  if (words[2] === "-" || words[2] === "R") return { order, verb: words[2] === "R" ? "Retreat" : "Move", taps: [last] };
  if (words[2] === "S" || words[2] === "C") {
    const origin = words.includes("-") ? province(words.at(-3)) : last;
    return { order, verb: words[2] === "S" ? "Support" : "Convoy", taps: [origin, last] };
  }
  const kinds = { A: "army", F: "fleet", W: "wing" }, coast = words.at(-1).split("/")[1];
  const built = words[0] === "Build" && `Build ${kinds[words[1]]}${coast ? ` (${coast})` : ""}`;
  return { order, verb: built || { H: "Hold", D: "Disband" }[words[2]] || words[0], taps: [] };
}

export class Builder {
  constructor(label, orders, points = 0) {
    Object.assign(this, { label, points, all: orders.map(steps), taps: [], at: province(label.split(" ").at(-1)) });
    this.verbs = [...new Set(this.all.map(each => each.verb))];
    this.verb = ["Move", "Retreat"].find(verb => this.verbs.includes(verb));
  }

  get left() { return this.all.filter(each => each.verb === this.verb && this.taps.every((tap, i) => each.taps[i] === tap)); }

  /** The places that can be tapped next. */
  get places() { return [...new Set(this.left.map(each => each.taps[this.taps.length]).filter(Boolean))]; }

  /** The orders that fit every tap: one, or a choice of coasts or paths. */
  get done() { return this.left.filter(each => each.taps.length === this.taps.length).map(each => each.order); }

  choose(verb) { Object.assign(this, { verb, taps: [] }); }

  get prompt() {
    if (this.done.length) return "Which way?";
    if (!this.verb) return "Choose.";
    if (this.verb === "Support") return this.taps.length ? "Tap where it goes, or tap it again to support it in place." : "Tap the unit to support.";
    if (this.verb === "Convoy") return this.taps.length ? "Tap where the army lands." : "Tap the army to convoy.";
    return "Tap where it goes.";
  }
}
