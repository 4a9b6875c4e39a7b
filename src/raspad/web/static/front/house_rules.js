// The new game's house rules, Favor setup and borders. A variant is offered only those that it has.
import { h } from "../lib/dom.js";
import { select, withValue } from "../lib/widgets.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {typeof USUAL_RULES} HouseRules */
/** @typedef {Schemas["VariantReply"]} Variant */

const LONGEST_TEXT = 20_000;
/** @type {Record<string, string>} */
const LABELS = {
  victory: "To win",
  last_year: "Last year",
  overspend: "Too many DP",
  lean: "Favor Map's lean",
  convoy_paths: "Convoy paths",
  no_strict_disorder: "A power with no orders in may still retreat",
  no_rule21: "Use the Szykman rule alone, without Rule 21",
  favor: "Favor setup",
  setup: "Your own Favor setup",
  corrections: "Border corrections",
};

/** Blank leaves a rule as the variant has it. */
export const USUAL_RULES = {
  victory: "",
  last_year: "",
  overspend: "",
  lean: "",
  convoy_paths: "",
  no_strict_disorder: false,
  no_rule21: false,
  favor: "default",
  setup: "",
  corrections: "",
};

/**
 * @param {HouseRules} house
 * @param {Variant} variant
 */
export function rulesRequest(house, variant) {
  const chosen = {
    victory: numberIn(house.victory),
    last_year: numberIn(house.last_year),
    overspend: variant.dp && house.overspend,
    lean: variant.favor && house.lean,
    convoy_paths: variant.paths && house.convoy_paths,
  };
  /** @type {Record<string, string | number | boolean>} */
  const rules = {
    ...Object.fromEntries(Object.entries(chosen).filter(([, value]) => value !== "" && value !== false)),
    ...(house.no_strict_disorder && { strict_disorder: false }),
    ...(variant.rule21 && house.no_rule21 && { rule21: false }),
  };
  const favor = house.favor === "own" ? house.setup : house.favor;
  return { rules, favor: variant.favor ? favor : "default", corrections: house.corrections };
}

/**
 * Any other text is sent as it is, for the server to say what is wrong with it.
 * @param {string} text
 */
function numberIn(text) {
  const trimmed = text.trim();
  return /^\d+$/.test(trimmed) ? Number(trimmed) : trimmed;
}

/**
 * One line of a refusal, with its field named as the form does. Null if it is about none of these.
 * @param {string} line
 */
export function rulesFault(line) {
  const [, rule, fault] = line.match(/^house rules: (\w+): (.*)/) ?? [];
  if (rule) return `${LABELS[rule] ?? rule}: ${fault}`;
  const [, number, reason] = line.match(/^line (\d+) of the corrections: (.*)/) ?? [];
  if (number) return `${LABELS.corrections}, line ${number}: ${reason}`;
  if (/Favor setup|§11\.2|embassies/.test(line)) return `${LABELS.setup}: ${line}`;
  return null;
}

/**
 * @param {HouseRules} house
 * @param {Variant} variant
 * @param {(house: HouseRules) => void} onChange
 */
export function rulesFields(house, variant, onChange) {
  const setter = (/** @type {keyof HouseRules} */ name) => (/** @type {string | boolean} */ value) =>
    onChange({ ...house, [name]: value });

  /**
   * @param {"victory" | "last_year"} name
   * @param {string | number} placeholder
   */
  function numberField(name, placeholder) {
    const input = { value: house[name], placeholder, inputmode: "numeric", maxlength: 9, autocomplete: "off" };
    return h("label", {}, LABELS[name], h("input", { ...input, oninput: withValue(setter(name)) }));
  }

  /**
   * @param {"overspend" | "lean" | "convoy_paths" | "favor"} name
   * @param {Record<string, string>} options
   */
  function choiceField(name, options) {
    return h("label", {}, LABELS[name], select(LABELS[name], Object.entries(options), house[name], setter(name)));
  }

  /** @param {"no_strict_disorder" | "no_rule21"} name */
  function tickField(name) {
    const onchange = () => setter(name)(!house[name]);
    return h("label.tick", {}, h("input", { type: "checkbox", checked: house[name], onchange }), LABELS[name]);
  }

  /**
   * @param {"setup" | "corrections"} name
   * @param {string} placeholder
   */
  function linesField(name, placeholder) {
    const area = { value: house[name], placeholder, rows: 2, maxlength: LONGEST_TEXT, spellcheck: "false" };
    return h("label", {}, LABELS[name], h("textarea", { ...area, oninput: withValue(setter(name)) }));
  }

  return [
    h(
      "div.fields",
      {},
      numberField("victory", variant.victory),
      numberField("last_year", "none"),
      variant.dp &&
        choiceField("overspend", { "": "As the variant says", clip: "Lose the excess", forfeit: "Lose them all" }),
      variant.paths && choiceField("convoy_paths", { "": "Optional", required: "Required" }),
      variant.favor && choiceField("lean", { "": "Usual", mirrored: "Mirrored" }),
      variant.favor && choiceField("favor", { default: "Usual", random: "Random", own: "My own" }),
    ),
    variant.favor && house.favor === "own" && linesField("setup", "PO N1q U2m I1s B1r R1p"),
    tickField("no_strict_disorder"),
    variant.rule21 && tickField("no_rule21"),
    linesField("corrections", "add Inc-Tbz"),
  ];
}
