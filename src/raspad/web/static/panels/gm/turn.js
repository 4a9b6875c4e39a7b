// The present phase: who is awaited, judging it, and taking back what came before.
import { h } from "../../lib/dom.js";
import { badge, button, withValue } from "../../lib/widgets.js";
import { pauseButton } from "./clock.js";
import { intoView } from "./commands.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Schemas } from "../../types.js" */
/** @import { Commands } from "./commands.js" */

const GROUPS = ["Awaited", "Orders in", "Ready", "Absent"];

/**
 * @param {Game} game
 * @param {string} power
 */
export function progressOf({ state }, power) {
  return state.seats?.[power] ? (state.progress?.[power] ?? "") : "Out of the game";
}

/** @param {Game} game */
function whoIsAwaited(game) {
  const rows = GROUPS.flatMap((group) => {
    const powers = game.variant.players.filter((power) => progressOf(game, power.id) === group);
    return powers.length ? [h("dt", {}, group), h("dd", {}, powers.map(badge))] : [];
  });
  return rows.length ? h("dl.gm-progress", {}, rows) : h("p.hint", {}, "Nobody is awaited.");
}

/**
 * @param {Game} game
 * @param {Commands} commands
 * @returns {() => PanelView}
 */
export function turnPart(game, commands) {
  const { api, address } = game;
  const written = game.store.part("gm/note", { note: "" }, { kept: true });
  const undoing = game.store.part("gm/undo", { lock: /** @type {boolean} */ (true) });

  function judge() {
    const body = { phase: game.state.phase, note: written.value.note.trim() };
    return commands.run("turn", {
      forecast: { judge: body },
      send: async () => {
        await api.call("post", "/api/games/{id}/gm/judge", { body });
        written.set({ note: "" });
      },
      done: `${game.state.title} is judged`,
    });
  }

  /** @param {Schemas["UndoableReply"]} undoable */
  function undo({ phase }) {
    const body = { turn: game.state.turn, phase, lock: undoing.value.lock };
    return commands.run("undo", {
      forecast: { undo: body },
      send: async () => {
        const { note } = await api.call("post", "/api/games/{id}/gm/undo", { body });
        undoing.set({ lock: true });
        game.prompts.say(note);
      },
    });
  }

  function reopen() {
    return commands.run("turn", {
      forecast: { reopen: true },
      send: () => api.call("post", "/api/games/{id}/gm/reopen"),
      done: "The orders are open",
    });
  }

  function reveal() {
    return commands.run("turn", {
      forecast: { reveal: true },
      send: () => api.call("post", "/api/games/{id}/gm/reveal"),
      done: "The votes are revealed",
    });
  }

  function playing() {
    const { note } = written.value;
    const oninput = withValue((note) => written.set({ note }));
    return [
      game.state.orders_locked &&
        h(
          "div.warning.row",
          { drawn: intoView },
          h("span.grow", {}, "Orders are locked, since this phase was judged before."),
          button("Reopen", reopen),
        ),
      whoIsAwaited(game),
      h(
        "div.row",
        {},
        button("Judge now", judge, { class: "primary", "data-heir": true }),
        pauseButton(game, commands),
      ),
      commands.fault("turn"),
      commands.fault("pause"),
      h("label", {}, "A word for the report, if you judge now", h("input", { value: note, oninput })),
      h("h2", {}, "Secrets"),
      h(
        "div.row",
        {},
        button("Look at orders", () => address.go({ panel: "gm", part: "orders" })),
        button("Preview the result", () => address.go({ panel: "gm", part: "preview" })),
      ),
    ];
  }

  /** @param {Schemas["OutcomeReply"]} outcome */
  function over(outcome) {
    const votes = game.state.revealed ? h("p.hint", {}, "The votes are revealed.") : button("Reveal the votes", reveal);
    return [h("p.lead", {}, outcome.words), game.variant.dp && votes, commands.fault("turn")];
  }

  function undoForm() {
    const undoable = game.state.undo;
    if (!undoable) return h("p.hint", {}, "There is nothing to take back.");
    const { lock } = undoing.value;
    const box = h("input", { type: "checkbox", checked: lock, onchange: () => undoing.set({ lock: !lock }) });
    return [
      h("p", {}, undoable.phase ? "It takes back the judging of " : "It takes back: ", h("b", {}, undoable.what)),
      undoable.phase && h("label.tick.gm-tick", {}, box, "Lock its orders as they were"),
      button("Undo", () => undo(undoable), { key: "undo" }),
    ];
  }

  return () => {
    const { outcome } = game.state;
    const content = [
      h("div", {}, outcome ? over(outcome) : playing()),
      h("h2", {}, "Undo"),
      h("div", {}, undoForm()),
      commands.fault("undo"),
    ];
    return { content, size: "half" };
  };
}
