// A game's page: follows the server's state, and switches between the panels.
import { $, api, badge, fill, guarded, h, say } from "./common.js";
import { gm } from "./gm.js";
import { history, orders, powers } from "./panels.js";
import { press } from "./press.js";
import { sandbox } from "./sandbox.js";
import { Stage } from "./stage.js";

const PANELS = { orders, gm, powers, history, press, sandbox };
const POLL = 4000;

const app = {
  stage: new Stage(),
  base: `/api${location.pathname}`,
  call: (method, path, body) => api(method, app.base + path, body),
  placeName: id => app.variant.provinces[id] ?? id,
  power: id => [...app.variant.players, ...app.variant.nuclear].find(power => power.id === id) ?? { id, name: id, color: "#888" },

  /** Show a scene that takes no orders. */
  view(scene, caption) {
    app.desk = null;
    app.stage.onTap = () => {};
    app.stage.show(scene, caption);
  },

  async open(name, ...details) {
    app.tab = name;
    for (const tab of document.querySelectorAll("[data-tab]")) {
      tab.setAttribute("aria-current", tab.dataset.tab === name);
      $(`#${tab.dataset.tab}`).hidden = tab.dataset.tab !== name;
    }
    $("#panels").scrollTop = 0;
    await PANELS[name].open(app, $(`#${name}`), ...details);
  },

  /** Refreshes run one after another, so that an old answer never overwrites a new one. */
  refresh: () => (app.refreshing = Promise.resolve(app.refreshing).then(refresh, refresh)),
};

async function refresh() {
  const before = app.state, state = await app.call("GET", "");
  const moved = state.turn !== before?.turn;
  if (moved) [app.scene, app.phases, app.variant] = await Promise.all(["/phases/now?maps=true", "/phases", "/variant"].map(path => app.call("GET", path)));
  Object.assign(app, { state, skew: state.now - Date.now() / 1000, mine: Object.keys(state.you?.powers ?? {}) });
  $("#title").textContent = state.title;
  fill($("#who"), app.mine.length ? badge(app.power(app.mine[0])) : state.role === "gm" && "GM");
  Object.assign($("#unread"), { textContent: state.press.unread, hidden: !state.press.unread });
  showClock();
  if (!before) return;
  if (!moved) return PANELS[app.tab].update?.(app, $(`#${app.tab}`), before);
  const judged = app.phases.length > app.seen, first = app.phases[app.seen]?.phase;
  app.seen = app.phases.length;
  if (app.tab === "orders" && judged && state.role === "player") return app.open("history", first, true);
  say(judged ? `The turn has been judged. It is ${state.title}.` : "The GM has changed the game.");
  if (["orders", "gm", "powers", "history"].includes(app.tab)) await app.open(app.tab);
}

function showClock() {
  const { deadline, paused, outcome, settings } = app.state;
  const left = deadline - Date.now() / 1000 - app.skew, grace = left + settings.grace_minutes * 60;
  const span = seconds => {
    const parts = [[86400, "d"], [3600, "h"], [60, "m"], [1, "s"]].map(([size, unit], i, all) => [Math.floor((seconds % (all[i - 1]?.[0] ?? Infinity)) / size), unit]);
    return parts.slice(Math.min(2, Math.max(0, parts.findIndex(([count]) => count)))).slice(0, 2).map(part => part.join("")).join(" ");
  };
  const running = () => (left >= 1 ? `${span(left)} left` : grace >= 1 ? `Grace: ${span(grace)}` : "Judging…");
  $("#countdown").textContent = outcome ? "Game over" : paused ? "Paused" : deadline ? running() : "";
  const local = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  $("#deadline").textContent = outcome || paused ? "" : deadline ? new Date(deadline * 1000).toLocaleString([], local) : "No deadline";
}

/** The link has been replaced: leave nothing on the page that looks alive. */
function shutOut(error) {
  clearInterval(app.ticking);
  if (app.scene) app.view(app.scene);
  for (const part of ["#who", "#countdown", "#deadline"]) fill($(part));
  fill($("aside"), h("div", { id: "panels" }, h("p.warning", {}, `Sorry: ${error.message}. Ask your GM for a new link.`),
    h("a", { href: location.pathname }, "Watch as a spectator")));
}

async function poll() {
  try {
    if (!document.hidden) await app.refresh();
  } catch (error) {
    if (error.status === 401) return shutOut(error);
    say(error.message, true);
  }
  setTimeout(poll, POLL);
}

guarded(async () => {
  try {
    await app.refresh();
  } catch (error) {
    if (error.status === 401) return shutOut(error);
    setTimeout(() => location.reload(), 2 * POLL);
    throw error;
  }
  const { role, outcome } = app.state;
  app.seen = app.phases.length;
  $('[data-tab="orders"]').hidden = role === "spectator";
  $('[data-tab="gm"]').hidden = role !== "gm";
  for (const tab of document.querySelectorAll("[data-tab]")) tab.onclick = guarded(() => app.open(tab.dataset.tab));
  await app.open(role === "gm" ? "gm" : role === "player" && !outcome ? "orders" : "powers");
  app.stage.panes.board.focus(app.mine.flatMap(power => (app.scene.position.units[power] ?? []).map(unit => `${power} ${unit}`)));
  addEventListener("keydown", event => event.key === "Escape" && app.desk?.cancel());
  app.ticking = setInterval(showClock, 1000);
  setTimeout(poll, POLL);
  document.onvisibilitychange = guarded(() => document.hidden || app.refresh());
  onbeforeunload = event => orders.desk?.sheet.busy ? event.preventDefault() : undefined;
})();
