// A box for a link. An app installed on an iPhone has its own storage, and links that are tapped open in Safari.
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { form, withValue } from "../lib/widgets.js";

/** @import { Front } from "./main.js" */

/**
 * Finds the game and the secret in pasted text, which may hold the rest of the message too.
 * @param {string} text
 */
function readLink(text) {
  const [, host] = text.match(/https?:\/\/([^/\s#]+)/i) ?? [];
  if (host && host.toLowerCase() !== location.host) throw new Refusal(`that link is for another site, ${host}`, 0);
  const [, game] = text.match(/\/games\/([\w-]+)/) ?? [];
  const [, token] = text.match(/\/\S*#([\w-]{1,64})/) ?? [];
  if (!game && !token) throw new Refusal("that is not a link to a game; paste the whole of it", 0);
  return { game, token };
}

/** @param {Front} front */
export function pasteBox({ store, admin }) {
  const pasted = store.part("pasted", { text: "" });

  async function open() {
    const { game, token } = readLink(pasted.value.text);
    pasted.set({ text: "" });
    if (!game) return admin.signIn(token);
    location.assign(token ? `/games/${game}#${token}` : `/games/${game}`);
  }

  return () =>
    form(
      open,
      { class: "row", key: "paste" },
      h("input", {
        "aria-label": "Paste a link",
        placeholder: "Paste a link",
        inputmode: "url",
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: "false",
        required: true,
        value: pasted.value.text,
        oninput: withValue((text) => pasted.set({ text })),
      }),
      h("button", {}, "Open"),
    );
}
