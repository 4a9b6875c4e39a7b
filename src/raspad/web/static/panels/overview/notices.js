// Choosing how to hear of the game: on devices, by e-mail, and for the GM on Discord.
import { h } from "../../lib/dom.js";
import { button, form, waiting, withValue } from "../../lib/widgets.js";
import { channelCard } from "./channel_card.js";
import { obstacle } from "./push.js";

/** @import { Game } from "../../game/game.js" */
/** @import { PanelView } from "../../game/page.js" */
/** @import { Part } from "../../lib/store.js" */
/** @import { Channels } from "./channels.js" */
/** @typedef {NonNullable<Channels["answer"]["value"]>} Known */

const WHAT_NOTICES_SAY =
  "Each notice says what is due from you, and by when. " +
  "With anything ticked, you also hear of what concerns your own seat, such as being late.";
const ON_AN_IPHONE =
  "Notices need iOS 16.4 or later, and this site on the Home Screen. Copy your link from “My link”. " +
  "In Safari, tap Share, then Add to Home Screen. Open Raspad from there, paste your link, and come back here.";
const WEBHOOK_HELP =
  "Discord gives one in a channel's settings, under Integrations. Only what spectators can see is posted.";

/**
 * @param {Game} game
 * @param {Channels} channels
 * @returns {() => PanelView}
 */
export function createNotices(game, channels) {
  const typed = game.store.part("notice address", { address: "" }, { kept: true });
  const pasted = game.store.part("notice webhook", { url: "" }); // a secret, so it is not kept

  function content() {
    const { answer } = channels;
    const known = answer.value;
    if (!known) return waiting(answer);
    return [
      h("section", { tabindex: -1 }, h("h2", {}, "On your devices"), devices(channels, known)),
      h("section", { tabindex: -1 }, h("h2", {}, "By e-mail"), mail(channels, known, typed)),
      game.state.role === "gm" &&
        h("section", { tabindex: -1 }, h("h2", {}, "On Discord, for everyone"), discord(channels, known, pasted)),
    ];
  }

  return () => ({
    size: "full",
    content: [h("h2.title", {}, "Notices"), h("p.hint", {}, WHAT_NOTICES_SAY), content()],
  });
}

/**
 * @param {Channels} channels
 * @param {Known} known
 */
function devices(channels, known) {
  const { thisDevice } = known;
  const others = known.channels.filter((channel) => channel.kind === "push" && channel !== thisDevice);
  const hindrance = obstacle();
  const turnOn = (/** @type {string} */ label) => {
    const add = () => channels.isBusy || channels.addThisDevice(known.push_key, thisDevice);
    return !hindrance && button(label, add, { class: "primary", "aria-disabled": channels.isBusy, "data-heir": true });
  };
  return [
    hindrance && h("p.warning", {}, hindrance),
    thisDevice
      ? channelCard(channels, thisDevice, "This device", turnOn("Set up again"))
      : turnOn("Turn on for this device"),
    !thisDevice && h("details", { key: "iphone" }, h("summary", {}, "On an iPhone or iPad"), h("p", {}, ON_AN_IPHONE)),
    others.map((channel) => channelCard(channels, channel, channel.label || "Another device")),
  ];
}

/**
 * @param {Channels} channels
 * @param {Known} known
 * @param {Part<{address: string}>} typed
 */
function mail(channels, known, typed) {
  const channel = known.channels.find((each) => each.kind === "mail");
  if (!known.mail_offered) {
    const card = channel && channelCard(channels, channel, channel.label);
    return [h("p", {}, "This server has no e-mail set up."), card];
  }
  if (!channel) return addressForm(channels, typed);
  const askAgain = async () => {
    if (channels.isBusy) return;
    await channels.setMail(channel.label, channel.topics);
    channels.game.prompts.say("A mail to confirm it is on its way");
  };
  const remedy = button(channel.stopped ? "Set up again" : "Send it again", askAgain, { "data-heir": true });
  return channelCard(channels, channel, channel.label, remedy);
}

/**
 * @param {Channels} channels
 * @param {Part<{address: string}>} typed
 */
function addressForm(channels, typed) {
  const { address } = typed.value;
  const oninput = withValue((text) => typed.set({ address: text }));
  const field = h("input", { type: "email", autocomplete: "email", required: true, value: address, oninput });
  return form(
    () => channels.isBusy || channels.setMail(address),
    {},
    h("label", {}, "E-mail address", field),
    h("p.hint", {}, "You will get a mail to confirm it. If you ever lose your link, it can be sent there."),
    h("button", { "aria-disabled": channels.isBusy, "data-heir": true }, "Use this address"),
  );
}

/**
 * @param {Channels} channels
 * @param {Known} known
 * @param {Part<{url: string}>} pasted
 */
function discord(channels, known, pasted) {
  const channel = known.channels.find((each) => each.kind === "discord");
  const card = channel && channelCard(channels, channel, "Discord");
  if (channel && !channel.stopped) return card;

  async function connect() {
    if (channels.isBusy) return;
    await channels.setWebhook(pasted.value.url.trim(), channel?.topics);
    pasted.set({ url: "" });
  }

  const oninput = withValue((url) => pasted.set({ url }));
  const field = h("input", { type: "url", autocomplete: "off", required: true, value: pasted.value.url, oninput });
  const setUp = form(
    connect,
    { key: "webhook" },
    h("label", {}, "Webhook URL", field),
    h("p.hint", {}, WEBHOOK_HELP),
    h("button", { "aria-disabled": channels.isBusy, "data-heir": true }, "Post the game's news there"),
  );
  return [card, setUp];
}
