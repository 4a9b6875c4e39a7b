// How each of the GM's actions goes: it is forecast, put to the GM with what it would cause, and only then sent.
import { asRefusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { withTerms } from "../../lib/terms.js";
import { sentence } from "../../lib/words.js";
import { isAgreed } from "./consequences.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Schemas } from "../../types.js" */
/**
 * @typedef {{forecast: Schemas["ForecastRequest"]}} Forecast a command that the server words
 * @typedef {{title: string, yes: string, says: string[]}} Question a command that only the pages have
 * @typedef {(Forecast | Question) & Sending} Command
 */
/**
 * @typedef {object} Sending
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

  /** @param {Command} command */
  #isAgreed(command) {
    if ("forecast" in command) return isAgreed(this.game, command.forecast);
    const { title, yes, says } = command;
    return this.game.prompts.ask({ title, yes, body: says.map((words) => h("p", {}, sentence(words))) });
  }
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
