// The admin's list of every game on the server, and the import of a file.
import { h } from "../lib/dom.js";
import { withLabel } from "../lib/field_faults.js";
import { forgetLink, linksOf, newSecretKey } from "../lib/links.js";
import { replacementWords } from "../lib/replacement.js";
import { button, form, withValue } from "../lib/widgets.js";
import { sentence } from "../lib/words.js";

/** @import { Schemas } from "../types.js" */
/** @import { Front } from "./main.js" */
/** @typedef {Schemas["ListedGameReply"]} Listed */

const LONGEST_NAME = 80;
const MOST_SHOWN = 20;
const NAME_LABEL = "New name";

/**
 * @param {string} label
 * @param {(file: File) => Promise<void>} take
 */
function fileField(label, take) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    if (!file) return;
    take(file).finally(() => {
      target.value = ""; // so that the same file can be chosen again
    });
  };
  return h("label", {}, label, h("input", { type: "file", accept: ".json,application/json", onchange }));
}

/** @param {Listed} game */
function tagsOf(game) {
  const tags = [game.lobby && "lobby", game.archived && "archived", game.by_visitor && "a visitor's"];
  return [h("span.hint", {}, tags.filter(Boolean).join(", ")), game.damage && h("span.bad", {}, "damaged")];
}

/** @param {Front} front */
export function allGames({ store, admin, prompts, myGames, newLinks }) {
  const list = store.part("all games", { search: "", opened: "", name: "", importKey: newSecretKey() });

  /** @param {string} words */
  async function done(words) {
    prompts.say(words);
    await Promise.all([admin.refresh(), myGames.refresh()]);
  }

  /** @param {File} file */
  async function importFile(file) {
    const name = file.name.replace(/\.json$/i, "").slice(0, LONGEST_NAME);
    const headers = { "Idempotency-Key": `${list.value.importKey} ${file.size} ${file.lastModified}` };
    prompts.say("Importing…");
    const made = await admin.api.call("post", "/api/imports", { query: { name }, body: file, headers });
    list.set({ importKey: newSecretKey() });
    await newLinks.showImported(made);
    await done("Imported");
  }

  /** @param {Listed} game */
  async function rename({ id }) {
    try {
      await admin.api.call("put", "/api/games/{id}/name", { path: { id }, body: { name: list.value.name } });
    } catch (error) {
      throw withLabel(error, "name", NAME_LABEL);
    }
    await done("Renamed");
  }

  /** @param {Listed} game */
  async function archive({ id, name, archived }) {
    const body = "Its clock stops, and nobody can order or write until it is restored.";
    if (!archived && !(await prompts.ask({ title: `Archive ${name}?`, body, yes: "Archive" }))) return;
    await admin.api.call("put", "/api/games/{id}/archived", { path: { id }, body: { archived: !archived } });
    await done(archived ? "Restored" : "Archived");
  }

  /** @param {Listed} game */
  async function remove({ id, name }) {
    const body = "The game and its press are deleted for everyone. This cannot be undone.";
    if (!(await prompts.ask({ title: `Delete ${name}?`, body, yes: "Delete for good" }))) return;
    await admin.api.call("delete", "/api/games/{id}", { path: { id } });
    newLinks.withdraw(id);
    await Promise.all(linksOf(id).map((link) => forgetLink(id, link.token)));
    await done("Deleted");
  }

  /** @param {Listed} game */
  async function replaceGmLink(game) {
    const confirmation = { title: "Make a new GM link?", body: "The old one will stop working.", yes: "Make it" };
    if (!(await prompts.ask(confirmation))) return;
    const reply = await admin.api.call("post", "/api/games/{id}/gm-link", { path: { id: game.id } });
    for (const link of linksOf(game.id)) if (link.kind === "gm") void forgetLink(game.id, link.token);
    newLinks.showGmLink(game, reply);
  }

  /**
   * @param {Listed} game
   * @param {File} file
   */
  async function replaceFile({ id, name }, file) {
    const replacement = await admin.api.call("post", "/api/games/{id}/gm/game", { path: { id }, body: file });
    const body = replacementWords(replacement).map((words) => h("p", {}, words));
    if (!(await prompts.ask({ title: `Replace ${name}?`, body, yes: "Replace" }))) return;
    await admin.api.call("put", "/api/games/{id}/gm/game", { path: { id }, body: file });
    await done("Replaced");
  }

  /** @param {Listed} game */
  function tools(game) {
    const deleting = button("Delete", () => remove(game), { class: "bad" });
    if (game.damage) {
      const replacing = fileField("Replace it with a game file", (file) => replaceFile(game, file));
      return [h("p.warning", {}, sentence(game.damage)), replacing, deleting];
    }
    const oninput = withValue((name) => list.set({ name }));
    const name = { "aria-label": NAME_LABEL, value: list.value.name, maxlength: LONGEST_NAME, required: true, oninput };
    return [
      form(() => rename(game), { class: "row" }, h("input", name), h("button", {}, "Rename")),
      h(
        "div.row",
        {},
        button("New GM link", () => replaceGmLink(game)),
        button(game.archived ? "Restore" : "Archive", () => archive(game)),
        deleting,
      ),
    ];
  }

  /** @param {Listed} game */
  function row(game) {
    const isOpen = list.value.opened === game.id;
    const toggle = () => list.set({ opened: isOpen ? "" : game.id, name: game.name });
    return h(
      "li",
      { key: game.id },
      h(
        "div.row",
        {},
        h("a.grow", { href: `/games/${game.id}` }, game.name),
        tagsOf(game),
        button("Manage", toggle, { "aria-expanded": isOpen, "aria-label": `Manage ${game.name}` }),
      ),
      isOpen && tools(game),
    );
  }

  return () => {
    const { search } = list.value;
    const matching = admin.games.filter((game) => game.name.toLowerCase().includes(search.toLowerCase()));
    const damagedFirst = [...matching.filter((game) => game.damage), ...matching.filter((game) => !game.damage)];
    const hidden = matching.length - MOST_SHOWN;
    const oninput = withValue((text) => list.set({ search: text }));
    const isLong = admin.games.length > MOST_SHOWN || Boolean(search);
    return [
      h("h3", {}, "Games on this server"),
      isLong && h("label", {}, "Find a game", h("input", { type: "search", value: search, oninput })),
      !matching.length && h("p.hint", {}, "None."),
      h("ul.bare", { id: "games" }, damagedFirst.slice(0, MOST_SHOWN).map(row)),
      hidden > 0 && h("p.hint", {}, `And ${hidden} more: find them by name.`),
      fileField("Import a game file", importFile),
    ];
  };
}
