// The Orders, Powers and History panels.
import { badge, button, copyButton, fill, guarded, h, served } from "./common.js";
import { Desk } from "./desk.js";

export function powerPicker(app, ids, current, pick, prompt) {
  const options = ids.map(id => h("option", { value: id, selected: id === current }, app.power(id).name));
  return h("select", { "aria-label": "Power", "data-key": "power", onchange: guarded(event => pick(event.target.value)) }, prompt && h("option", { value: "" }, prompt), options);
}

export const orders = {
  async open(app, panel, chosen) {
    const { role, outcome, you } = app.state, { phase } = app.scene, isGm = role === "gm";
    const power = (this.power = chosen ?? (isGm ? "" : this.power ?? app.mine.find(id => you.powers[id].awaited) ?? app.mine[0]));
    const ids = isGm ? app.variant.sides.flat() : app.mine;
    const pick = id => app.open("orders", id);
    this.others = h("span.hint.grow");
    const picker = ids.length > 1 && h("div.row", {}, powerPicker(app, ids, power, pick, isGm && "Choose a power…"), this.others);
    this.showOthers(app);
    if (this.desk?.scene !== app.scene) fill(panel);  // an earlier turn's orders must not show while these load
    await this.desk?.sheet.flush().catch(() => {});
    this.desk = null;
    if (outcome || !power) {
      app.view(app.scene);
      return fill(panel, outcome ? h("p.lead", {}, outcome.words) : [h("p", {}, "Enter orders for a player. Choosing one shows you what they have sent."), picker]);
    }
    const progress = () => (isGm ? app.state.seats[power] : app.state.you.powers[power]);
    const toggle = async () => {
      await desk.sheet.flush();
      await app.call("PUT", `/ready/${power}`, { phase, ready: !progress().ready });
      await app.refresh();
    };
    const store = (text, replaces) => app.call("PUT", `/orders/${power}`, { phase, text, replaces }).catch(error => {
      if (error.status === 412) setTimeout(guarded(() => this.follow(app)));
      throw error;
    });
    const [stored, briefing] = await Promise.all([app.call("GET", `/orders/${power}`), app.call("GET", `/briefing/${power}`)]);
    const desk = await new Desk(app, {
      power, scene: app.scene, store, powers: app.mine, pick,
      extras: () => progress()?.awaited && button(progress().ready ? "Ready" : "Mark ready", toggle, { "aria-pressed": progress().ready, "data-key": "ready" }, "ready"),
    }).open(stored.text, stored.read_back);
    if (app.tab !== "orders") return;
    this.desk = desk;
    fill(panel, picker, briefing.exile && briefing.dp > 0 && h("p.hint", {}, "You are in exile: you may vote and write, and the game never waits for you."),
      desk.element, h("details", {}, h("summary", {}, "Your briefing"), served(briefing.html)));
    desk.attach();
    app.stage.turnTo(phase.endsWith("A") && app.variant.favor && !briefing.builds && !briefing.disbands ? "favor" : "board");
  },

  /** A seat with several powers is ready only when each of them is. */
  showOthers(app) {
    const waiting = Object.entries(app.state.you?.powers ?? {}).filter(([id, own]) => id !== this.power && own.awaited && !own.ready);
    this.others.textContent = waiting.length ? `Also yours, and not ready: ${waiting.map(([id]) => app.power(id).name).join(", ")}` : "";
  },

  follow(app) { return this.desk?.follow(() => app.call("GET", `/orders/${this.power}`)); },

  async update(app) {
    if (!this.desk) return;
    const { sheet } = this.desk;
    this.desk.showStatus();
    this.showOthers(app);
    if (sheet.unsent && !sheet.saving) await sheet.save();
    else if (!sheet.busy && app.state.you?.powers[this.power].text !== sheet.stored) await this.follow(app);
  },
};

function standings(app) {
  const { dp, nuclear, favor, victory } = app.variant, hosts = favor ? nuclear : [];
  const head = ["Power", `VP of ${victory}`, "Units", dp && "DP"].filter(Boolean).map(words => h("th", {}, words));
  return h("table.standings", {}, h("tr", {}, head, hosts.map(host => h("th", { title: `Favor with ${host.name}` }, host.slice))),
    app.scene.standings.map(row => h(`tr.${row.exile ? "out" : ""}`, {},
      h("td", {}, badge(app.power(row.power)), app.state.bots.includes(row.power) && h("span.hint", {}, " bot")),
      h("td", {}, h("b", {}, row.exile ? "out" : row.vp), h("progress", { max: victory, value: row.vp })),
      h("td", {}, row.units), dp && h("td", {}, row.dp),
      hosts.map(host => h(`td.${row.favor[host.slice] ? "" : "bad"}`, {}, row.favor[host.slice])))));
}

export const powers = {
  open(app, panel) {
    app.view(app.scene);
    this.update(app, panel);
  },

  update(app, panel) {
    const { settings, you, outcome } = app.state, { favor, nuclear, note } = app.variant;
    const alive = app.scene.standings.some(row => app.mine.includes(row.power) && !row.exile);
    const hours = minutes => (minutes ? `${Number((minutes / 60).toFixed(2))} h` : "none");
    const vote = async () => {
      if (you.draw || confirm("If every surviving player votes for it, the game ends at once. Vote for a draw?")) await app.call("PUT", "/draw", { draw: !you.draw });
      await app.refresh();
    };
    fill(panel, outcome && h("p.lead", {}, outcome.words), standings(app),
      favor && h("p.hint", {}, `Favor: ${nuclear.map(host => `${host.slice} ${host.name}`).join(", ")}.`),
      alive && !outcome && [h("h3", {}, "Draw"), h("div.row", {}, button(you.draw ? "Voting for a draw" : "Vote for a draw", vote, { "aria-pressed": you.draw, "data-key": "draw" }),
        h("span.hint.grow", {}, "Your vote is secret. Bots do not vote."))],
      h("h3", {}, "This game"),
      h("p", {}, `Deadlines: movement ${hours(settings.movement_minutes)}, retreats ${hours(settings.retreat_minutes)}, Winter ${hours(settings.winter_minutes)}. `,
        `A player who has sent nothing gets ${settings.grace_minutes ? hours(settings.grace_minutes) : "no"} grace, and then ${settings.missed === "bot" ? "a bot orders" : "is in civil disorder"}.`),
      h("div.row", {}, copyButton("Copy the spectators' link", location.origin + location.pathname), h("a", { href: `${app.base}/phases/now/board.svg`, target: "_blank" }, "Map with legend")),
      h("p.hint", {}, note));
  },
};

export const history = {
  /** With `fresh`, the phase has only just been judged. */
  async open(app, panel, phase = app.phases.at(-1)?.phase, fresh = false) {
    if (!phase) {
      app.view(app.scene);
      return fill(panel, h("p.hint", {}, "Nothing has been judged yet."));
    }
    const scene = await app.call("GET", `/phases/${phase}?maps=true`), index = app.phases.findIndex(each => each.phase === phase);
    if (app.tab !== "history") return;
    this.phase = phase;
    const go = to => app.open("history", to, fresh);
    const step = (label, name, by) => button(label, () => go(app.phases[index + by].phase), { disabled: !app.phases[index + by], "aria-label": name });
    const options = app.phases.map(each => h("option", { value: each.phase, selected: each.phase === phase }, each.title));
    app.view(scene, `Orders of ${scene.title}`);
    fill(panel, h("div.row.topline", {}, step("‹", "Previous phase", -1), h("select", { "aria-label": "Phase", "data-key": "phase", onchange: guarded(event => go(event.target.value)) }, options), step("›", "Next phase", 1),
      fresh && button("Continue", () => app.open(app.state.outcome ? "powers" : "orders"), {}, "primary")),
    served(scene.report_html), h("div.row", {}, button("Try this phase in the sandbox", () => app.open("sandbox", scene.position))));
  },

  update(app, panel, before) { return app.state.revealed !== before.revealed && this.open(app, panel, this.phase); },
};
