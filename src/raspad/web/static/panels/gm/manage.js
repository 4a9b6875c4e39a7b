// The game as a whole: its name, its ending, its file, its press, and archiving or deleting it.
import { h } from "../../lib/dom.js";
import { withLabel } from "../../lib/field_faults.js";
import { forgetLink } from "../../lib/links.js";
import { replacementWords } from "../../lib/replacement.js";
import { button, form, select, withValue } from "../../lib/widgets.js";
import { moment } from "../../lib/words.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Schemas } from "../../types.js" */
/** @import { Commands } from "./commands.js" */

const NAME = "Name of the game";
const RESULT = "Result";

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
function saveAs(name, text, type) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
}

/**
 * @param {Game} game
 * @param {Commands} commands
 */
function renaming(game, commands) {
  const typed = game.store.part("gm/name", { name: /** @type {string | null} */ (null) });
  const shown = () => typed.value.name ?? game.state.name;

  async function rename() {
    await game.api.call("put", "/api/games/{id}/name", { body: { name: shown() } });
    await game.refresh();
    typed.set({ name: null });
    game.prompts.say("The game is renamed");
  }

  return () => [
    form(
      () => commands.attempt("name", rename, (error) => withLabel(error, "name", NAME)),
      { class: "gm-line" },
      h("label", {}, NAME, h("input", { value: shown(), oninput: withValue((name) => typed.set({ name })) })),
      h("button", {}, "Rename"),
    ),
    commands.fault("name"),
  ];
}

/**
 * @param {Game} game
 * @param {Commands} commands
 */
function ending(game, commands) {
  const chosen = game.store.part("gm/ending", { winner: "" });

  function end() {
    const body = { turn: game.state.turn, winner: chosen.value.winner || null };
    return commands.run("end", {
      forecast: { end: body },
      send: () => game.api.call("post", "/api/games/{id}/gm/end", { body }),
      done: "The game is over",
    });
  }

  return () => {
    /** @type {[string, string][]} */
    const results = [["", "A draw between the survivors"]];
    for (const power of Object.keys(game.state.seats ?? {}))
      results.push([power, `Conceded to ${game.power(power).name}`]);
    const choice = select(RESULT, results, chosen.value.winner, (winner) => chosen.set({ winner }));
    return [
      h("h2", {}, "Ending"),
      form(end, { class: "gm-line" }, h("label", {}, RESULT, choice), h("button", {}, "End the game")),
      commands.fault("end"),
    ];
  };
}

/**
 * @param {Game} game
 * @param {Commands} commands
 */
function fileTools(game, commands) {
  async function download() {
    const text = JSON.stringify(await game.api.call("get", "/api/games/{id}/gm/export"), null, 1);
    saveAs(`${game.state.name}.json`, text, "application/json");
  }

  const exportFile = () =>
    commands.run("file", {
      title: "Export the game?",
      yes: "Export",
      says: [
        "The file holds every secret vote, and the orders now in. It has no seats, settings or press.",
        "The public log will say that you exported it.",
      ],
      send: download,
    });

  /** @param {{target: HTMLInputElement}} event */
  async function replace({ target }) {
    const [file] = target.files ?? [];
    target.value = ""; // so that the same file can be chosen again
    if (!file) return;
    /** @type {string[]} */
    let words = [];
    await commands.attempt("file", async () => {
      words = replacementWords(await game.api.call("post", "/api/games/{id}/gm/game", { body: file }));
    });
    if (words.length === 0) return; // the file was refused
    await commands.run("file", {
      title: `Replace the game with ${file.name}?`,
      yes: "Replace it",
      says: words,
      send: () => game.api.call("put", "/api/games/{id}/gm/game", { body: file }),
      done: "The game is replaced, and paused",
    });
  }

  /** @param {Schemas["ReplacedGame"]} replaced */
  const bringBack = ({ number, title }) =>
    commands.run("file", {
      title: `Bring back the game at ${title}?`,
      yes: "Bring it back",
      says: [
        "It comes back with its orders, and the game pauses with a fresh deadline.",
        "If players have seen that phase judged, its orders are locked until you reopen them.",
        `The present game, at ${game.state.title}, is kept, and can be brought back in the same way.`,
      ],
      send: () => game.api.call("post", "/api/games/{id}/gm/replaced/{number}", { path: { number: String(number) } }),
      done: "The game is back, and paused",
    });

  function replacedGames() {
    const load = () => game.api.call("get", "/api/games/{id}/gm/replaced");
    return (game.answers.get(["gm/replaced"], load, game.state.turn).value ?? []).map((replaced) =>
      h(
        "div.row",
        { key: replaced.number },
        h("span.grow", {}, `${replaced.title}, replaced ${moment(replaced.at)}`),
        button("Bring back", () => bringBack(replaced)),
      ),
    );
  }

  const chooser = h("input", { type: "file", accept: ".json,application/json", onchange: replace });
  return [
    h("h2", {}, "The game’s file"),
    button("Export", exportFile),
    !game.state.archived && h("label", {}, "Replace it from a file", chooser),
    !game.state.archived && h("div", {}, replacedGames()),
    commands.fault("file"),
  ];
}

/**
 * @param {Game} game
 * @param {Commands} commands
 */
function pressExport({ api, state }, commands) {
  const download = async () =>
    saveAs(`${state.name}.jsonl`, await api.call("post", "/api/games/{id}/gm/press"), "application/jsonl");

  const exportPress = () =>
    commands.run("press", {
      title: "Export all the press?",
      yes: "Export it",
      says: [
        "The file holds every message and proposal, public or private, with its answers.",
        "It has no player’s notes, and nothing that was said in Discord’s own threads or channels, which Raspad does not store.",
        "The public log will say that you exported it. After that, the game’s end cannot be taken back.",
      ],
      send: download,
    });

  return [
    h("h2", {}, "The press"),
    state.outcome
      ? button("Export the press", exportPress)
      : h("p.hint", {}, "You can export it once the game is over."),
    commands.fault("press"),
  ];
}

/**
 * @param {Game} game
 * @param {Commands} commands
 */
function puttingAway({ api, state }, commands) {
  const setArchived = (/** @type {boolean} */ archived) =>
    api.call("put", "/api/games/{id}/archived", { body: { archived } });

  const archive = () =>
    commands.run("manage", {
      forecast: { archive: true },
      send: () => setArchived(true),
    });

  const restore = () =>
    commands.run("manage", {
      forecast: { restore: true },
      send: () => setArchived(false),
    });

  const remove = () =>
    commands.run("manage", {
      title: `Delete “${state.name}” for good?`,
      yes: "Delete for good",
      says: ["Its history, orders and press are lost, and every link to it dies. This cannot be undone."],
      send: async () => {
        await api.call("delete", "/api/games/{id}");
        await forgetLink(api.game, api.token);
        location.assign("/");
      },
    });

  return [
    h("h2", {}, "Putting it away"),
    h(
      "div.row",
      {},
      state.archived ? button("Restore", restore) : button("Archive", archive),
      button("Delete", remove, { class: "bad" }),
    ),
    commands.fault("manage"),
  ];
}

/**
 * @param {Game} game
 * @param {Commands} commands
 * @returns {() => PanelView}
 */
export function managePart(game, commands) {
  const nameForm = renaming(game, commands);
  const endForm = ending(game, commands);
  return () => {
    const { archived, lobby, outcome } = game.state;
    const content = [
      h("div", {}, archived ? h("p.warning", {}, "This game is archived. Restore it to change anything.") : nameForm()),
      h("div", {}, !archived && !lobby && !outcome && endForm()),
      h("div", {}, !lobby && fileTools(game, commands)),
      h("div", {}, game.state.settings.export_press && pressExport(game, commands)),
      h("div", {}, puttingAway(game, commands)),
    ];
    return { content };
  };
}
