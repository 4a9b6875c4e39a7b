// Where one power's orders are given, by tapping or typing. A seat, the GM and the sandbox all use it.
import { Builder, province } from "./builder.js";
import { button, fill, guarded, h } from "./common.js";
import { Sheet } from "./sheet.js";
import { isSpace } from "./stage.js";

export class Desk {
  /** `store` is as a Sheet takes it. `position` is given only in the sandbox. A tap on a unit of one of `powers` calls `pick`. */
  constructor(app, { power, scene, store, powers, pick, position = null, extras = () => [] }) {
    Object.assign(this, { app, power, scene, store, powers, pick, position, extras });
    this.parts = { top: h("div.row.topline"), builder: h("div"), slots: h("div"), notes: h("div", { "aria-live": "polite" }) };
    this.typed = h("textarea", { rows: 4, spellcheck: false, autocapitalize: "off", maxLength: 20000, "aria-label": "Orders as text", placeholder: "One order to a line" });
    this.typed.oninput = () => this.sheet.type(this.typed.value);
    const { top, builder, slots, notes } = this.parts;
    this.element = h("div", {}, top, builder, slots, h("h3", {}, "Or type"), this.typed, notes);
  }

  get back() { return this.sheet.back; }

  ask(path, more) { return this.app.call("POST", path, { power: this.power, position: this.position, ...more }); }

  /** Stored orders come with their read-back, since their text might read differently now. */
  async open(text, storedBack) {
    const [legal, back] = await Promise.all([this.ask("/legal"), storedBack ?? this.ask("/check", { text })]);
    Object.assign(this, { legal, sheet: new Sheet(text, back, this.store, () => this.render()) });
    this.render();
    return this;
  }

  /** Show orders that were changed elsewhere, unless a change here is on its way. */
  async follow(fetchStored) {
    const { sheet } = this, { queue } = sheet, { text, read_back: back } = await fetchStored();
    if (text === sheet.stored || sheet.busy || sheet.queue !== queue) return;
    sheet.adopt(text, back);
    this.render();
  }

  /** Take over the maps. */
  attach() {
    this.app.stage.show(this.scene, this.caption);
    this.app.desk = this;
    this.app.stage.onTap = guarded(place => this.tap(place));
    this.render();
  }

  showStatus() {
    const { typing, saving, fault, stored } = this.sheet, errors = this.back.lines.filter(line => !["ok", "note"].includes(line.status)).length;
    const counts = [[errors, "error"], [this.warnings.length, "warning"]].filter(([count]) => count).map(([count, what]) => `${count} ${what}${count > 1 ? "s" : ""}`);
    const saved = stored.trim() && !this.position && `Saved${counts.length ? `, with ${counts.join(" and ")} below` : ""}`;
    const [tone, words] = typing || saving ? ["hint", "Saving…"] : fault ? ["bad", `Not saved: ${fault}`] : saved ? [errors ? "bad" : "good", saved] : ["hint", "Tap a unit, or pick one below."];
    fill(this.parts.top, h(`span.grow.${tone}`, { role: "status" }, words), this.extras());
  }

  get warnings() { return (this.sheet.stored.trim() && this.back.warnings[this.power]) || []; }

  give(order) {
    const { points, at, label } = this.builder, [mover, ...stops] = order.split(" - ");
    const added = [{ at, text: points ? `${points}: ${order}` : order }];
    for (const link of stops.slice(0, -1)) {  // one's own links in a convoy are ordered along with it
      const text = this.legal.orders[this.own(link)]?.find(other => other.endsWith(` C ${mover} - ${stops.at(-1)}`));
      if (text) added.push({ at: link, text });
    }
    // One build or disband too many replaces the oldest.
    const adjusts = text => /^(Build|Disband|Waive)/.test(text);
    const earlier = adjusts(order) ? (this.sheet.lines ?? []).filter(line => adjusts(line.text) && line.at !== at && (line.status ?? "ok") === "ok") : [];
    const surplus = earlier.slice(0, Math.max(0, earlier.length + 1 - this.legal.adjustments));
    this.cancel(label);
    const idle = line => !points && line.text === "All hold";  // written by "Mark ready"; it would hide the warnings
    return this.sheet.rewrite(line => surplus.includes(line) || idle(line) || added.some(other => other.at === line.at), added);
  }

  own(place) { return Object.keys(this.legal.orders).find(label => province(label.split(" ").at(-1)) === place); }

  async tap(place) {
    if (this.builder?.places.includes(place)) {
      this.builder.taps.push(place);
      return this.step();
    }
    const label = this.own(place) ?? this.legal.votable.find(unit => province(unit.slice(2)) === place);
    if (label && label !== this.builder?.label) return this.start(label);
    const owner = this.powers.find(id => this.scene.position.units[id]?.some(unit => province(unit.slice(2)) === place));
    if (!this.builder && owner && owner !== this.power && this.scene.phase.endsWith("M")) {
      await this.pick(owner);
      return this.app.desk?.power === owner && this.app.desk.tap(place);
    }
    this.cancel();
  }

  async start(label, fromKeys = false) {
    const own = this.legal.orders[label];
    this.builder = own ? new Builder(label, own) : new Builder(label, (await this.ask("/legal", { unit: label })).votes, 1);
    const { stage } = this.app, map = isSpace(this.builder.at) ? "favor" : "board";
    stage.turnTo(map);
    if (fromKeys || stage.panes[map].shown.scale < 0.3) stage.panes[map].approach(this.builder.at);
    this.render();
    this.element.closest("#panels").scrollTop = 0;
    if (fromKeys) this.parts.builder.querySelector(".chips button").focus();
  }

  step() {
    if (this.builder.done.length === 1) return this.give(this.builder.done[0]);
    const keys = this.parts.builder.contains(document.activeElement);
    this.render();
    if (keys) this.parts.builder.querySelector(".places button")?.focus();
  }

  cancel(label = this.builder?.label) {
    const keys = this.parts.builder.contains(document.activeElement);
    this.builder = null;
    this.render();
    if (keys) this.parts.slots.querySelector(`[data-key="${CSS.escape(label)}"], select`)?.focus();
  }

  render() {
    const { stage } = this.app, { builder, back } = this;
    const { typed } = this, top = typed.getBoundingClientRect().top;
    if (typed.value !== this.sheet.text) typed.value = this.sheet.text;
    this.showStatus();
    fill(this.parts.builder, builder && this.builderCard());
    fill(this.parts.slots, this.unitList(), this.voteList());
    const unread = this.sheet.latest.lines.filter(line => !line.order || line.ranked_for);
    fill(this.parts.notes, unread.map(line => h(`p.${["note", "ok"].includes(line.status) ? "hint" : "bad"}`, {}, `${line.text}: ${line.message}`)),
      this.warnings.map(words => h("p.warning", {}, words[0].toUpperCase() + words.slice(1))));
    if (document.activeElement === typed) typed.closest("#panels").scrollTop += typed.getBoundingClientRect().top - top;  // hold it still
    if (this.app.desk !== this) return;
    const layers = [...(this.beneath ?? []), back.overlay];
    stage.draw({ board: layers.map(each => each.board).join(""), favor: layers.map(each => each.favor).join("") });
    // Between orders in Winter, light the build sites and one's own embassies.
    const idle = Object.keys(this.legal.orders).filter(key => key !== "Waive" && !/^[AFW] /.test(key)).map(key => key.split(" ").at(-1));
    stage.light(builder?.places ?? idle, builder ? [builder.at, ...builder.taps] : []);
    stage.caption(builder ? `${builder.label}: ${builder.prompt}` : this.caption ?? "");
  }

  builderCard() {
    const { builder } = this;
    const act = change => () => { change(); return this.step(); };
    const place = id => (id === builder.taps[0] ? "In place" : this.app.placeName(id));
    return h("div.builder", { role: "group", "aria-label": `Order for ${builder.label}` },
      h("div.row", {}, h("b.grow", {}, `${builder.label.includes(" ") ? builder.label[0] : "Build in"} ${this.app.placeName(builder.at)}`),
        builder.points > 0 && this.stepper(), button("Cancel", () => this.cancel(), {}, "quiet")),
      h("div.chips", {}, builder.verbs.map(verb => button(verb, act(() => builder.choose(verb)), { "aria-pressed": verb === builder.verb }))),
      h("div.chips.places", { role: "group", "aria-label": builder.prompt },
        builder.places.map(id => [place(id), id]).sort().map(([name, id]) => button(name, act(() => builder.taps.push(id)))),
        builder.done.map(order => button(order, () => this.give(order)))));
  }

  stepper() {
    const { builder } = this, most = this.back.dp.room[builder.label];
    // At its limit a button keeps the focus, which a disabled one would drop.
    const step = (label, name, by, stuck) => button(label, () => { builder.points += stuck ? 0 : by; this.render(); }, { "aria-disabled": stuck, "aria-label": name });
    return [step("−", "Fewer points", -1, builder.points <= 1),
      h(`span.${builder.points > most ? "bad" : ""}`, {}, `${builder.points} of ${most} DP`),
      step("+", "More points", 1, builder.points >= most)];
  }

  slot(label, line, pick) {
    const words = [line?.order ?? label, h("small", {}, line?.message ?? (label.includes(" ") ? "No order yet" : "No build"))];
    return h("li", {}, button(words, pick, { "data-key": label }, line ? (line.status === "ok" ? "" : "bad") : "idle"),
      line && button("×", () => this.sheet.rewrite(other => other.text === line.order), { "aria-label": `Remove ${line.order}` }, "quiet"));
  }

  unitList() {
    const labels = Object.keys(this.legal.orders).filter(label => label !== "Waive");
    const line = label => this.back.lines.findLast(each => each.order && !each.points && this.own(each.at) === label);
    const rest = this.back.lines.filter(each => each.order && !each.points && !this.own(each.at));
    const owed = this.scene.due.find(row => row.power === this.power)?.what;
    return [h("h3", {}, this.scene.phase.endsWith("M") ? "Units" : owed ?? "Nothing is due from you"),
      h("ul.slots", {}, labels.map(label => this.slot(label, line(label), () => this.start(label, true))),
        rest.map(each => this.slot(each.order, each, () => this.typed.focus())))];
  }

  voteList() {
    const { dp, lines } = this.back, { votable } = this.legal;
    if (!votable.length) return null;
    const units = h("select", { "aria-label": "Neutral unit" }, votable.map(unit => [this.app.placeName(province(unit.slice(2))), unit]).sort()
      .map(([name, unit]) => h("option", { value: unit }, `${name} (${unit})`)));
    const voted = line => votable.find(unit => province(unit.slice(2)) === line.at);
    return [h("h3", {}, `Votes: ${dp.left} of ${dp.allotment} DP left`),
      this.app.variant.favor && h("p.caps", {}, h("span.hint", {}, "Favor caps left:"), " ", this.app.variant.nuclear.map(p => [h("span", {}, `${p.name} ${dp.caps_left[p.id]}`), " "])),
      h("ul.slots", {}, lines.filter(line => line.order && line.points).map(line => this.slot(line.order, line, () => voted(line) && this.start(voted(line), true)))),
      h("div.row", {}, units, button("Vote", () => this.start(units.value, true)))];
  }
}
