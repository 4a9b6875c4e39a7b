// The seats, and for one of them: its orders, its link, and who holds it.
import { h } from "../../lib/dom.js";
import { withLabel } from "../../lib/field_faults.js";
import { badge, button, form, withValue } from "../../lib/widgets.js";
import { count } from "../../lib/words.js";
import { invitation } from "../lobby/gathering.js";
import { named } from "./consequences.js";
import { progressOf } from "./turn.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Schemas } from "../../types.js" */
/** @import { Commands } from "./commands.js" */
/** @import { NewSeatLinks } from "./new_seat_links.js" */
/** @typedef {Schemas["TableSeatReply"]} Seat */

const NEWCOMER = "Name of the newcomer";
/** @type {Record<string, string>} */
const TONES = { Ready: "good", Awaited: "bad", Absent: "bad" };

/** @param {Seat} seat */
function holder({ held_by, name, program, missed, offered }) {
  const who = { person: name ?? "A player", bot: "A bot", nobody: "Nobody" }[held_by];
  const remarks = [program && `played by a program (${program})`, missed > 0 && `missed ${count(missed, "turn")}`];
  return [who, ...remarks, offered && "on offer"].filter(Boolean).join(" · ");
}

/**
 * Makes an invitation to a seat, and shows it.
 * @param {Game} game
 * @param {NewSeatLinks} links
 * @param {string[]} powers
 */
export async function invite(game, links, powers) {
  const [power] = powers;
  const { link } = await game.api.call("post", "/api/games/{id}/gm/seats/{power}/offer", { path: { power } });
  links.add({ seat: power, kind: "invitation", label: `Invitation to ${named(game, powers)}`, path: link });
}

/**
 * Whether a seat is out of the game. The server reports the progress of survivors only.
 * @param {Game} game
 * @param {Seat} seat
 */
function isOut({ state }, seat) {
  return !seat.powers.some((power) => state.seats?.[power]);
}

/**
 * @param {Game} game
 * @param {Seat} seat
 */
function seatRow(game, seat) {
  const lines = seat.powers.map((power) => {
    const progress = progressOf(game, power);
    return h(
      "span.power",
      {},
      badge(game.power(power)),
      " ",
      h("span", { class: TONES[progress] ?? "hint" }, progress),
    );
  });
  const open = () => game.address.go({ panel: "gm", part: "seats", power: seat.powers[0] });
  return h("li", { key: seat.powers[0] }, button([lines, " ", h("span.hint", {}, holder(seat))], open));
}

/**
 * @param {Game} game
 * @param {Commands} commands
 * @param {NewSeatLinks} links
 * @param {Seat} seat
 */
function seatCommands(game, commands, links, seat) {
  const { api } = game;
  const [power] = seat.powers;
  const path = { power };
  const title = named(game, seat.powers);
  const keepLink = (/** @type {string} */ link) =>
    links.add({ seat: power, kind: "link", label: `Private link for ${title}`, path: link });
  return {
    replaceLink: () =>
      commands.run("link", {
        title: `Make a new link for ${title}?`,
        yes: "Make it",
        says: [
          "The seat’s old links stop working, and so do its notices.",
          "The player, the orders and the deadline stay as they are.",
        ],
        send: async () => keepLink((await api.call("post", "/api/games/{id}/gm/seats/{power}/link", { path })).link),
      }),
    offer: () =>
      commands.run("offer", {
        forecast: { offer: power },
        send: () => invite(game, links, seat.powers),
      }),
    withdraw: () =>
      commands.run("offer", {
        forecast: { withdraw: power },
        send: async () => {
          await api.call("delete", "/api/games/{id}/gm/seats/{power}/offer", { path });
          links.drop(power, "invitation");
        },
      }),
    /** @param {Schemas["HandoverRequest"]} body */
    handOver: (body) =>
      commands.run(body.bot ? "bot" : "newcomer", {
        forecast: { seat: { power, ...body } },
        send: async () => {
          const { link } = await api.call("post", "/api/games/{id}/gm/seats/{power}", { path, body });
          links.drop(power, "link", "invitation");
          if (link) keepLink(link);
        },
        inFormWords: (error) => withLabel(error, "seat.name", NEWCOMER),
      }),
  };
}

/**
 * @param {Game} game
 * @param {Commands} commands
 * @param {NewSeatLinks} links
 * @returns {() => PanelView}
 */
export function seatsPart(game, commands, links) {
  const names = game.store.part("gm/newcomers", /** @type {Record<string, string>} */ ({}));

  /** @param {Seat} seat */
  function ordersButtons({ powers }) {
    return powers.map((power) => {
      const label = powers.length > 1 ? `Enter orders for ${game.power(power).name}` : "Enter orders";
      return button(label, () => game.address.go({ panel: "orders", power }));
    });
  }

  /**
   * @param {Seat} seat
   * @param {ReturnType<typeof seatCommands>} actions
   */
  function newHolder(seat, { offer, withdraw, handOver }) {
    const [power] = seat.powers;
    const name = names.value[power] ?? "";
    const oninput = withValue((text) => names.set({ [power]: text }));
    return [
      h("h3", {}, "A new player"),
      h(
        "div.row",
        {},
        button(seat.offered ? "New invitation" : "Invite a newcomer", offer),
        seat.offered && button("Withdraw the invitation", withdraw),
      ),
      commands.fault("offer"),
      form(
        () => handOver({ name: name.trim() || null }),
        { class: "gm-line" },
        h("label", {}, NEWCOMER, h("input", { value: name, autocomplete: "off", placeholder: "Optional", oninput })),
        h("button", {}, "Hand over now"),
      ),
      commands.fault("newcomer"),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {ReturnType<typeof seatCommands>} actions
   */
  function exile(seat, { handOver }) {
    const giveBack = button("Give back to its player", () => handOver({}));
    return [
      h("p.hint", {}, "This seat is out of the game, so it takes no new player."),
      seat.held_by !== "person" && h("div.row", {}, giveBack),
      commands.fault("newcomer"),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {ReturnType<typeof seatCommands>} actions
   */
  function changeOfHolder(seat, actions) {
    const toBot = button("Give to a bot", () => actions.handOver({ bot: true }));
    return [
      isOut(game, seat) ? exile(seat, actions) : newHolder(seat, actions),
      seat.held_by !== "bot" && h("div.row", {}, toBot),
      commands.fault("bot"),
    ];
  }

  /** @param {Seat} seat */
  function seatPage(seat) {
    const actions = seatCommands(game, commands, links, seat);
    const isPlaying = !game.state.outcome;
    const back = () => game.address.go({ panel: "gm", part: "seats" });
    return [
      button("‹ All seats", back, { class: "quiet back", "data-heir": true }),
      h("h2.title", {}, named(game, seat.powers)),
      h("p", {}, holder(seat), seat.absent && seat.held_by === "person" && " · absent"),
      h(
        "div.row",
        {},
        isPlaying && ordersButtons(seat),
        seat.held_by === "person" && button("New link for this player", actions.replaceLink),
      ),
      commands.fault("link"),
      isPlaying && changeOfHolder(seat, actions),
    ];
  }

  return () => {
    const { table } = game.state;
    const open = table.find((seat) => seat.powers.includes(game.address.place.power ?? ""));
    if (open) return { content: h("div", { key: open.powers[0] }, seatPage(open)) };
    const rows = table.map((seat) => seatRow(game, seat));
    const offering = game.state.settings.offer_absent_seats && [
      h("h2", {}, "Newcomers"),
      h("p.hint", {}, "Whoever has the game’s invitation can take an absent player’s seat, with its press."),
      invitation(game),
    ];
    return { content: [h("ul.gm-seats", {}, rows), offering] };
  };
}
