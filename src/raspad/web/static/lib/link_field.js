// A link to pass on, with a button that copies it.
import { h } from "./dom.js";
import { button } from "./widgets.js";

/**
 * @param {string} label
 * @param {string} path
 * @param {import("./prompts.js").Prompts} prompts
 */
export function linkField(label, path, prompts) {
  const link = location.origin + path;
  const onfocus = (/** @type {{target: HTMLInputElement}} */ event) => event.target.select();
  return h(
    "div.link-field",
    {},
    h("label", {}, label, h("input", { readonly: true, value: link, onfocus })),
    button("Copy", () => prompts.copy(link), { "aria-label": `Copy the link: ${label}` }),
  );
}
