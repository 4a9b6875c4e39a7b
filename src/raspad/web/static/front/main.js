// Starts the front page, and draws it from its store.
import { Address } from "../game/address.js";
import { hasFinishedLessons, noteIfFinished } from "../lessons/progress.js";
import { Answers } from "../lib/answers.js";
import { Device } from "../lib/device.js";
import { draw, h } from "../lib/dom.js";
import { syncLinks } from "../lib/held_links.js";
import { Prompts } from "../lib/prompts.js";
import { Store } from "../lib/store.js";
import { explainTerms } from "../lib/terms.js";
import { button } from "../lib/widgets.js";
import "../lib/worker.js";
import { Admin } from "./admin.js";
import { allGames } from "./all_games.js";
import { MyGames } from "./my_games.js";
import { newGameForm } from "./new_game.js";
import { NewLinks } from "./new_links.js";
import { offer, seatCard } from "./offer.js";
import { pasteBox } from "./paste.js";
import { soloCard } from "./solo.js";
import { soundVariants } from "./variants.js";

/**
 * @typedef {object} Front what every part of the page shares
 * @property {Store} store
 * @property {Answers} answers
 * @property {Prompts} prompts
 * @property {Address} address
 * @property {Admin} admin
 * @property {MyGames} myGames
 * @property {NewLinks} newLinks
 */

const CLOCK_MS = 30_000; // the cards show minutes
const root = /** @type {HTMLElement} */ (document.getElementById("front"));

/** @returns {Front} */
function createFront() {
  const store = new Store(new Device("front"));
  const prompts = new Prompts(store);
  const address = new Address(store, () => {
    prompts.dismiss();
    scrollTo(0, 0);
  });
  explainTerms(store, {});
  const admin = new Admin(store, prompts);
  const myGames = new MyGames(store, prompts);
  const newLinks = new NewLinks(store, prompts, myGames);
  return { store, answers: new Answers(store), prompts, address, admin, myGames, newLinks };
}

/** @param {Front} front */
function isStranger({ admin, myGames }) {
  return myGames.isEmpty && !admin.hasLink;
}

/**
 * Tells the style sheet which of the page's fixed parts to show.
 * @param {Front} front
 */
function markPage(front) {
  const { classList } = document.documentElement;
  classList.toggle("has-games", !isStranger(front));
  classList.toggle("has-learned", hasFinishedLessons());
  classList.remove("undecided");
}

/** @param {Front} front */
function createView(front) {
  const { admin, address, myGames, newLinks } = front;
  const paste = pasteBox(front);
  const solo = soloCard(front);
  const newGame = newGameForm(front);
  const games = allGames(front);
  const hosting = () =>
    h(
      "section.card",
      { id: "admin", key: "admin" },
      h("h2", {}, "Host"),
      button("New game", () => address.go({ panel: "new" }), { class: "primary" }),
      games(),
      admin.view(),
    );
  // The card for solo games needs the variants. If it came later, it would push the admin's buttons down.
  const hasVariants = () => {
    const { value, fault } = soundVariants(front);
    return Boolean(value || fault);
  };
  return () => {
    if (admin.isSignedIn && address.place.panel === "new") return newGame();
    if (isStranger(front)) return [solo(), seatCard(paste())];
    return [newLinks.view(), myGames.view(), paste(), solo(), admin.isSignedIn && hasVariants() && hosting()];
  };
}

async function main() {
  noteIfFinished(offer.lessons);
  const front = createFront();
  const view = createView(front);
  front.store.subscribe(() => {
    const { unread } = front.myGames;
    document.title = unread ? `(${unread}) Raspad` : "Raspad";
    markPage(front);
    draw(root, view());
    draw(/** @type {HTMLElement} */ (document.getElementById("prompts")), front.prompts.view());
  });
  front.store.changed();

  const refresh = () => Promise.all([front.admin.refresh(), front.myGames.refresh()]);
  addEventListener("hashchange", refresh); // an admin's link was pasted into this tab
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setInterval(() => front.store.changed(), CLOCK_MS);
  addEventListener("pageshow", (event) => event.persisted && refresh()); // Back, from a game or a lesson
  void refresh();
  await syncLinks();
  await refresh();
}

main();
