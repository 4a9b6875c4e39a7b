// How each of the GM's actions goes: it is forecast, put to the GM with what it would cause, and only then sent.
import { asRefusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { sentence } from "../../lib/words.js";
import { consequences } from "./consequences.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["Forecast"]} Forecast */
/**
 * @typedef {object} Command
 * @property {string} title the confirmation
 * @property {string} yes
 * @property {Schemas["ForecastRequest"]} [forecast]
 * @property {(forecast: Forecast | null) => (string | false | null | undefined)[]} says what it does by itself
 * @property {() => Promise<unknown>} send
 * @property {string} [done]
 * @property {(error: unknown) => Error} [inFormWords]
 */

export class Commands {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.part = game.store.part("gm/commands", { isBusy: false, fault: { spot: "", address: "", words: "" } });
  }

  /**
   * Runs an action unless another is running, so that a double tap does nothing twice.
   * @param {string} spot where a refusal is shown
   * @param {() => Promise<unknown>} action
   * @param {(error: unknown) => Error} inFormWords
   */
  async attempt(spot, action, inFormWords = asRefusal) {
    if (this.part.value.isBusy) return;
    const address = location.search;
    this.part.set({ isBusy: true });
    this.refuse(spot, "");
    try {
      await action();
    } catch (error) {
      const { message } = inFormWords(error);
      if (address === location.search) this.refuse(spot, message);
      else this.game.prompts.say(message, { isFault: true });
      this.#catchUp(); // the page may have been behind, or only the reply lost
    } finally {
      this.part.set({ isBusy: false });
    }
  }

  /**
   * @param {string} spot
   * @param {Command} command
   */
  run(spot, command) {
    const action = async () => {
      if (!(await this.#isAgreed(command))) return;
      await command.send();
      if (command.done) this.game.prompts.say(command.done);
      await this.#catchUp();
    };
    return this.attempt(spot, action, command.inFormWords);
  }

  /**
   * @param {string} spot
   * @param {string} words
   */
  refuse(spot, words) {
    this.part.set({ fault: { spot, address: location.search, words } });
  }

  /**
   * Draws a form's last refusal, which stays until the next try.
   * @param {string} spot
   */
  fault(spot) {
    const { fault } = this.part.value;
    const isHere = fault.words && fault.spot === spot && fault.address === location.search;
    return isHere && h("p.warning", { role: "alert", drawn: intoView }, withTerms(sentence(fault.words)));
  }

  /** Fetches the state after a command. A failure here is not the command's; the next poll shows it. */
  #catchUp() {
    return this.game.refresh().catch(asRefusal);
  }

  /**
   * Players go on while the confirmation is open, so it is put again if the answer would now cause something else.
   * @param {Command} command
   */
  async #isAgreed(command) {
    const address = location.search;
    let forecast = await this.#forecast(command);
    let hasChanged = false;
    while (address === location.search && (await this.#ask(command, forecast, hasChanged))) {
      const latest = await this.#forecast(command);
      if (gist(latest) === gist(forecast)) return true;
      forecast = latest;
      hasChanged = true;
    }
    return false;
  }

  /** @param {Command} command */
  async #forecast({ forecast }) {
    return forecast ? this.game.api.call("post", "/api/games/{id}/gm/forecast", { body: forecast }) : null;
  }

  /**
   * @param {Command} command
   * @param {Forecast | null} forecast
   * @param {boolean} hasChanged
   */
  #ask({ title, yes, says, forecast: asked }, forecast, hasChanged) {
    const body = [
      hasChanged && h("p.warning", {}, "Things changed while you were reading, so nothing has been done yet."),
      says(forecast).map((words) => words && h("p", {}, sentence(words))),
      forecast && consequences(this.game, forecast, { isJudgeNow: Boolean(asked?.judge) }),
    ];
    return this.game.prompts.ask({ title, yes, body });
  }
}

/**
 * Reduces a forecast to what is compared.
 * A deadline that is counted from now creeps as time passes, which is no change.
 * @param {Forecast | null} forecast
 */
function gist(forecast) {
  return JSON.stringify({ ...forecast, deadline: null });
}

/** @type {WeakSet<HTMLElement>} */
const seen = new WeakSet();

/**
 * Wraps a `drawn` handler so that it runs only when the element first appears.
 * @param {(element: HTMLElement) => void} action
 */
export function once(action) {
  return (/** @type {HTMLElement} */ element) => {
    if (!seen.has(element)) action(element);
    seen.add(element);
  };
}

export const intoView = once((element) => element.scrollIntoView({ block: "nearest" }));
