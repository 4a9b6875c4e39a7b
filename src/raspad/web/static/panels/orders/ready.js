// The Ready mark, which can have the turn judged at once. So it is set only over saved orders, and never by a slip.

import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { button } from "../../lib/widgets.js";
import { sentence } from "../../lib/words.js";
import { lostLines } from "../../ordering/troubles.js";

/** @import { OrderPicker } from "../../ordering/picker.js" */
/** @import { Game } from "../../game/game.js" */

const SLOW_MS = 800; // the last player's Ready is answered only when the bots have ordered

export class Ready {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.part = game.store.part("ready", { isBusy: false, isSlow: false });
  }

  /** @param {OrderPicker} picker */
  button(picker) {
    const { state, address } = this.game;
    const progress = state.you?.powers[picker.power] ?? state.seats?.[picker.power];
    if (!progress?.awaited) return null;
    const isHeldBack = this.part.value.isBusy || !address.isSettled || !picker.sheet.reply || !picker.menus().value;
    const words = progress.ready ? "Ready ✓" : "Ready";
    return button(
      this.part.value.isSlow ? "Bots are thinking…" : words,
      () => isHeldBack || this.#set(picker, !progress.ready),
      {
        class: "ready",
        "aria-pressed": progress.ready,
        "aria-disabled": isHeldBack,
      },
    );
  }

  /**
   * @param {OrderPicker} picker
   * @param {boolean} ready
   */
  async #set(picker, ready) {
    const { game } = this;
    const { phase } = game.state;
    this.part.set({ isBusy: true });
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    try {
      if (ready && !(await this.#isMeant(picker))) return;
      if (ready && game.bots.length) timer = setTimeout(() => this.part.set({ isSlow: true }), SLOW_MS);
      await game.api.call("put", "/api/games/{id}/ready/{power}", {
        path: { power: picker.power },
        body: { phase, ready },
      });
      await game.refresh();
    } finally {
      clearTimeout(timer);
      this.part.set({ isBusy: false, isSlow: false });
    }
  }

  /** @param {OrderPicker} picker */
  async #isMeant(picker) {
    const { prompts } = this.game;
    await picker.sheet.send();
    if (picker.sheet.hasUnsaved) {
      prompts.say("not marked ready, since your orders are not saved yet", { isFault: true });
      return false;
    }
    const isVoteHalfMade = picker.openSlot.startsWith("vote:") && !picker.standingVote;
    const doubts = [
      ...(picker.sheet.reply?.doubts.map(sentence) ?? []),
      ...(isVoteHalfMade ? ["The vote that you have begun has no order yet"] : []),
      ...picker.sheet.troubles.map((trouble) => `Not saved: ${lostLines(trouble).join(", ") || "a removal"}`),
    ];
    if (doubts.length === 0) return true;
    const items = doubts.map((words) => h("li", {}, withTerms(words)));
    return prompts.ask({
      title: "Ready with these orders?",
      body: [h("ul", {}, items), h("p", {}, "The turn may be judged as soon as you are ready.")],
      yes: "Ready anyway",
      no: "Back to my orders",
    });
  }
}
