// Results: each judged phase, what is new since the reader was last here, the log, and the end of the game.
import { hearOfEvents } from "./arrivals.js";
import { endView } from "./end.js";
import { logView } from "./log.js";
import { News } from "./news.js";
import { PhaseScreen } from "./phase.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Panel } from "../../game/page.js" */

/**
 * @param {Game} game
 * @returns {Panel}
 */
export function resultsPanel(game) {
  const news = new News(game);
  const phases = new PhaseScreen(game, news);
  const ending = game.store.part("ending", { showsTable: false });
  markWhatIsRead(game, news, phases);
  game.watch((before) => hearOfEvents(game, news, before));
  const views = { phase: () => phases.view(), log: () => logView(game), end: () => endView(game, ending) };
  return {
    name: "results",
    label: "Results",
    isOffered: () => !game.state.lobby,
    isHome: () => Boolean(game.state.outcome) || game.state.log.seen < game.state.log.events,
    unread: () => news.unseen.length,
    view: () => views[screenOf(game)](),
  };
}

/** @param {Game} game */
function screenOf({ address, state }) {
  const { part, phase } = address.place;
  if (part === "log") return "log";
  return state.outcome && (part === "end" || !phase) ? "end" : "phase";
}

/**
 * News that was on screen counts as seen once the reader moves on by any way, and not only by Continue.
 * @param {Game} game
 * @param {News} news
 * @param {PhaseScreen} phases
 */
function markWhatIsRead(game, news, phases) {
  const shown = game.store.part("news shown", { read: 0, phase: /** @type {string | undefined} */ (undefined) });
  game.store.subscribe(() => {
    if (game.state.lobby || game.state.role === "spectator") return;
    const screen = game.address.place.panel === "results" ? screenOf(game) : null;
    if (screen === "end") news.markSeen(game.state.log.events);
    if (news.unseen.length === 0) news.markSeen(news.lastKnown);
    if (screen !== "phase" || phases.phase !== shown.value.phase) news.markSeen(shown.value.read);
    if (screen !== "phase" || !phases.isShown) return;
    const { phase } = phases;
    const { read } = news.after(phase);
    if (read !== shown.value.read || phase !== shown.value.phase) shown.set({ read, phase });
  });
}
