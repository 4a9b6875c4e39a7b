// One way of being told: how it is faring, what it is told of, and its buttons.
import { h } from "../../lib/dom.js";
import { button } from "../../lib/widgets.js";
import { moment, sentence } from "../../lib/words.js";

/** @import { Content } from "../../lib/dom.js" */
/** @import { Channel, Channels, NoticeTopic } from "./channels.js" */

/** @type {[NoticeTopic, string][]} */
const TOPICS = [
  ["judged", "Turn judged"],
  ["deadline", "Orders missing"],
  ["press", "New press"],
  ["gm", "Other changes"],
  ["start", "Game starts"],
  ["end", "Game ends"],
];

/**
 * @param {Channels} channels
 * @param {Channel} channel
 * @param {string} name
 * @param {Content} [remedy] a button that may get it going, if it is stopped or not confirmed
 */
export function channelCard(channels, channel, name, remedy) {
  const isWorking = channel.confirmed && !channel.stopped;
  const whenIdle = (/** @type {() => unknown} */ action) => () => channels.isBusy || action();
  const test = whenIdle(() => channels.test(channel));
  const remove = whenIdle(() => confirmRemoval(channels, channel, name));
  return h(
    "div.card.channel",
    { key: channel.id, role: "group", "aria-label": name },
    h("div.heading", {}, h("b", {}, name), status(channel)),
    channel.failure && h("p.warning", {}, failureWords(channel)),
    !channel.confirmed && !channel.failure && h("p", {}, "Open the link in the mail that was sent to this address."),
    isWorking && topicChoices(channels, channel),
    h(
      "div.row",
      {},
      isWorking ? button("Send a test", test, { "data-heir": true }) : remedy,
      button("Remove", remove, { class: "quiet" }),
    ),
  );
}

/** @param {Channel} channel */
function status({ stopped, failure, confirmed }) {
  if (stopped) return h("span.bad", { role: "status" }, "Stopped");
  if (failure) return h("span.bad", { role: "status" }, "Failing");
  if (!confirmed) return h("span.hint", { role: "status" }, "Not confirmed");
  return h("span.good", { role: "status" }, "On");
}

/** @param {Channel} channel */
function failureWords({ failure, failing_since, stopped }) {
  const since = failing_since ? ` It has failed since ${moment(failing_since)}.` : "";
  const outlook = stopped ? "Nothing is sent until it is set up again." : "The server keeps trying.";
  return `${sentence(failure ?? "")}.${since} ${outlook}`;
}

/**
 * @param {Channels} channels
 * @param {Channel} channel
 */
function topicChoices(channels, channel) {
  const { lobby } = channels.game.state;
  const applies = (/** @type {NoticeTopic} */ topic) => {
    if (topic === "start") return Boolean(lobby);
    return topic !== "press" || channel.kind !== "discord";
  };
  const chosen = channels.topicsOf(channel);
  const ticks = TOPICS.filter(([topic]) => applies(topic)).map(([topic, words]) => {
    const onchange = () => void channels.toggle(channel, topic);
    const box = h("input", { type: "checkbox", checked: chosen.includes(topic), onchange });
    return h("label.tick", { key: topic }, box, words);
  });
  return h("div.topics", { role: "group", "aria-label": "Tell me of" }, ticks);
}

/**
 * Asks before an address or a webhook is removed. A device is put back with one tap, so it needs no asking.
 * @param {Channels} channels
 * @param {Channel} channel
 * @param {string} name
 */
async function confirmRemoval(channels, channel, name) {
  const isMail = channel.kind === "mail";
  const body = isMail ? "A lost link can then no longer be sent there." : "Nothing more will be posted there.";
  const needsAsking = channel.kind !== "push" && channel.confirmed;
  if (needsAsking && !(await channels.game.prompts.ask({ title: `Remove ${name}?`, body, yes: "Remove" }))) return;
  await channels.remove(channel);
}
