// The reader's notice channels as the server has them, and the changes to them.
import * as push from "./push.js";

/** @import { Game } from "../../game/game.js" */
/** @import { Api } from "../../lib/api.js" */
/** @import { Part } from "../../lib/store.js" */
/** @import { Schemas } from "../../types.js" */
/** @typedef {Schemas["ChannelReply"]} Channel */
/** @typedef {Schemas["NoticeTopic"]} NoticeTopic */
/** @typedef {{begun: number, done: number, ticked: Record<number, NoticeTopic[]>}} Changes */

const ROUTE = "/api/games/{id}/notices/channels/{channel}";

export class Channels {
  /** @type {Part<Changes>} */
  #changes;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.api = game.api;
    this.#changes = game.store.part("notice changes", { begun: 0, done: 0, ticked: {} });
  }

  /** Asked again at each poll while it is on screen, since a confirmation or a failure comes from outside. */
  get answer() {
    const version = `${this.#changes.value.done} ${this.game.state.now}`;
    return this.game.answers.get(["notices"], () => this.#load(), version);
  }

  async #load() {
    const changesSeen = this.#changes.value.done;
    const [reply, hash] = await Promise.all([this.api.call("get", "/api/games/{id}/notices"), push.endpointHash()]);
    const thisDevice = reply.channels.find((channel) => channel.endpoint_hash === hash);
    return { ...reply, thisDevice, changesSeen };
  }

  /** Whether a change has yet to show in the answer. */
  get isBusy() {
    return this.answer.value?.changesSeen !== this.#changes.value.begun;
  }

  /**
   * Returns a channel's topics, with any tick that the server has yet to confirm.
   * @param {Channel} channel
   */
  topicsOf(channel) {
    const ticked = this.#changes.value.ticked[channel.id];
    return ticked && this.isBusy ? ticked : channel.topics;
  }

  /**
   * Changes go one after another, so that the last one made is the one that stands.
   * @param {() => Promise<unknown>} send
   * @param {Changes["ticked"]} ticked
   */
  async #change(send, ticked = {}) {
    const changes = this.#changes;
    const earlier = this.isBusy ? changes.value.ticked : {};
    changes.set({ begun: changes.value.begun + 1, ticked: { ...earlier, ...ticked } });
    this.#queue = this.#queue.then(send, send);
    try {
      await this.#queue;
    } catch (error) {
      changes.set({ ticked: {} });
      throw error;
    } finally {
      changes.set({ done: changes.value.done + 1 });
    }
  }

  /**
   * @param {Channel} channel
   * @param {NoticeTopic} topic
   */
  toggle(channel, topic) {
    const before = this.topicsOf(channel);
    const ticked = before.includes(topic) ? before.filter((each) => each !== topic) : [...before, topic];
    // "Game starts" has no box once it has, and must not keep a channel with no ticks from falling silent.
    const topics = !this.game.state.lobby && ticked.every((each) => each === "start") ? [] : ticked;
    const send = () => this.api.call("put", ROUTE, { path: pathOf(channel), body: { topics } });
    return this.#change(send, { [channel.id]: topics });
  }

  /** @param {Channel} channel */
  async remove(channel) {
    await this.#change(() => this.api.call("delete", ROUTE, { path: pathOf(channel) }));
    await this.game.refresh(); // for the count on the tab
  }

  /** @param {Channel} channel */
  async test(channel) {
    await this.#change(() => this.api.call("post", `${ROUTE}/test`, { path: pathOf(channel) }));
    this.game.prompts.say("A test is on its way");
  }

  /**
   * @param {string} address
   * @param {NoticeTopic[]} [topics] left out, all
   */
  setMail(address, topics) {
    const body = { address, topics, zone: ownZone() };
    return this.#change(() => this.api.call("put", "/api/games/{id}/notices/mail", { body }));
  }

  /**
   * @param {string} url
   * @param {NoticeTopic[]} [topics] left out, all that a webhook can have
   */
  setWebhook(url, topics) {
    return this.#change(() => this.api.call("put", "/api/games/{id}/gm/discord", { body: { url, topics } }));
  }

  /**
   * @param {string} serverKey
   * @param {Channel} [stopped] this device's channel, if it is being set up again
   */
  async addThisDevice(serverKey, stopped) {
    if (!(await push.askPermission())) {
      this.game.prompts.say("notices were not allowed, so they stay off", { isFault: true });
      return;
    }
    await this.#change(async () => {
      const subscription = await push.subscribe(serverKey, { isDead: Boolean(stopped) });
      if (stopped) await this.api.call("delete", ROUTE, { path: pathOf(stopped) });
      const body = { subscription, label: push.deviceName(), topics: stopped?.topics, zone: ownZone() };
      await this.api.call("post", "/api/games/{id}/notices/push", { body });
    });
  }
}

/** @param {Api} api */
export async function removeThisDevice(api) {
  const hash = await push.endpointHash();
  if (!hash) return;
  const { channels } = await api.call("get", "/api/games/{id}/notices");
  const thisDevice = channels.find((channel) => channel.endpoint_hash === hash);
  if (thisDevice) await api.call("delete", ROUTE, { path: pathOf(thisDevice) });
}

function ownZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** @param {Channel} channel */
function pathOf(channel) {
  return { channel: String(channel.id) };
}
