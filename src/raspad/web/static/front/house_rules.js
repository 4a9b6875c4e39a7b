// Draws the new game's house rules, Favor setup and borders. The server says which house rules a variant offers.
import { h } from "../lib/dom.js";
import { select, withValue } from "../lib/widgets.js";

/** @import { FieldFault } from "../lib/api.js" */
/** @import { Schemas } from "../types.js" */
/** @typedef {Record<string, string | boolean>} Entries what is in each field; a blank keeps the variant's own rule */
/** @typedef {Schemas["HouseRuleField"]} Rule */
/** @typedef {Schemas["OfferedVariantReply"]} Variant */

const LONGEST_TEXT = 20_000;
const LABELS = { favor: "Favor setup", setup: "Your own Favor setup", corrections: "Border corrections" };
const FAVOR_SETUPS = { default: "Usual", random: "Random", own: "My own" };

/**
 * Says whether anything has been entered.
 * @param {Entries} entries
 */
export function hasEntries(entries) {
  return Object.values(entries).some((entry) => entry && entry !== "default");
}

/**
 * Makes the request's `rules`, `favor` and `corrections`. Entries for rules that this variant lacks are left out.
 * @param {Entries} entries
 * @param {Variant} variant
 */
export function rulesRequest(entries, variant) {
  /** @type {Record<string, string | number | boolean>} */
  const rules = {};
  for (const rule of variant.house_rules) {
    const entry = entryFor(rule, entries).trim();
    if (!entry) continue;
    if (rule.control === "tick") rules[rule.name] = rule.ticked;
    // Text that is no number is sent as it is, for the server to say what is wrong with it.
    else rules[rule.name] = /^\d+$/.test(entry) ? Number(entry) : entry;
  }
  const favor = String(entries.favor === "own" ? (entries.setup ?? "") : (entries.favor ?? "default"));
  return { rules, favor: variant.favor ? favor : "default", corrections: String(entries.corrections ?? "") };
}

/**
 * Words a fault with the form's label. Returns null if it is in none of these fields.
 * @param {Variant} variant
 * @param {FieldFault} fault
 */
export function rulesFault(variant, { field, reason, line }) {
  if (field === "corrections") return `${LABELS.corrections}${line ? `, line ${line}` : ""}: ${reason}`;
  if (field === "favor") return `${LABELS.setup}: ${reason}`;
  const rule = variant.house_rules.find(({ name }) => field === `rules.${name}`);
  return rule ? `${rule.label}: ${reason}` : null;
}

/**
 * Names a rule's entry. A tick that turns a rule off has its own, so it cannot turn it on in another variant.
 * @param {Rule} rule
 */
function keyOf({ name, control, ticked }) {
  return control === "tick" && !ticked ? `no_${name}` : name;
}

/**
 * Returns a rule's entry as text. A choice made for another variant counts as blank if this one lacks it.
 * @param {Rule} rule
 * @param {Entries} entries
 */
function entryFor(rule, entries) {
  const entry = String(entries[keyOf(rule)] || "");
  return rule.control === "choice" && !Object.hasOwn(rule.choices, entry) ? "" : entry;
}

/**
 * @param {Entries} entries
 * @param {Variant} variant
 * @param {(entries: Entries) => void} onChange
 */
export function rulesFields(entries, variant, onChange) {
  const setter = (/** @type {string} */ key) => (/** @type {string | boolean} */ value) =>
    onChange({ ...entries, [key]: value });

  /** @param {Rule} rule */
  function ruleField(rule) {
    const [key, value] = [keyOf(rule), entryFor(rule, entries)];
    if (rule.control === "choice") return choiceField(key, rule.label, { "": rule.usual, ...rule.choices }, value);
    if (rule.control === "tick") {
      const box = { type: "checkbox", checked: Boolean(value), onchange: () => setter(key)(!value) };
      return h("label.tick", { key }, h("input", box), rule.label);
    }
    const input = { value, placeholder: rule.usual, inputmode: "numeric", maxlength: 9, autocomplete: "off" };
    return h("label", { key }, rule.label, h("input", { ...input, oninput: withValue(setter(key)) }));
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {Record<string, string>} options
   * @param {string} value
   */
  function choiceField(key, label, options, value) {
    return h("label", { key }, label, select(label, Object.entries(options), value, setter(key)));
  }

  /**
   * @param {"setup" | "corrections"} key
   * @param {string} placeholder
   */
  function linesField(key, placeholder) {
    const area = { value: entries[key] ?? "", placeholder, rows: 2, maxlength: LONGEST_TEXT, spellcheck: "false" };
    return h("label", { key }, LABELS[key], h("textarea", { ...area, oninput: withValue(setter(key)) }));
  }

  return [
    h(
      "div.fields",
      {},
      variant.house_rules.filter((rule) => rule.control !== "tick").map(ruleField),
      variant.favor && choiceField("favor", LABELS.favor, FAVOR_SETUPS, String(entries.favor ?? "default")),
    ),
    variant.favor && entries.favor === "own" && linesField("setup", "PO N1q U2m I1s B1r R1p"),
    variant.house_rules.filter((rule) => rule.control === "tick").map(ruleField),
    linesField("corrections", "add Inc-Tbz"),
  ];
}
