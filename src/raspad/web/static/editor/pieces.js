// Small views that the editor's panels share.
import { h } from "../lib/dom.js";
import { button, select } from "../lib/widgets.js";

/** @import { Content, Properties } from "../lib/dom.js" */
/** @import { Board } from "./board.js" */

/**
 * Makes a button that has a keyboard shortcut: see keys.js.
 * @param {string} label
 * @param {string} key as `aria-keyshortcuts` writes it
 * @param {() => unknown} action
 * @param {Properties} properties
 */
export function shortcutButton(label, key, action, properties = {}) {
  return button([label, h("kbd", { "aria-hidden": true }, key)], action, { "aria-keyshortcuts": key, ...properties });
}

/** @type {WeakMap<Element, {value: unknown}>} what the user has entered in a field, while it is being saved */
const entered = new WeakMap();
/** @type {WeakMap<Element, unknown>} */
const lastDrawn = new WeakMap();

/**
 * Returns a field's properties. The field shows what was entered until `action` is over, and then what is saved.
 * @template T
 * @param {"value" | "checked"} property
 * @param {T} saved
 * @param {(value: T) => unknown} action
 */
function savingField(property, saved, action) {
  return {
    onchange: async (/** @type {{target: any}} */ { target }) => {
      const entry = { value: target[property] };
      entered.set(target, entry);
      try {
        await action(entry.value);
      } finally {
        if (entered.get(target) === entry) {
          entered.delete(target);
          if (target[property] === entry.value) target[property] = lastDrawn.get(target);
        }
      }
    },
    drawn: (/** @type {any} */ element) => {
      const isBeingTyped = element.matches("input:not([type=checkbox]):focus") && lastDrawn.get(element) === saved;
      if (!isBeingTyped) element[property] = entered.get(element)?.value ?? saved;
      lastDrawn.set(element, saved);
    },
  };
}

/**
 * Makes a field that is saved when the user leaves it. Redrawing does not disturb it until then.
 * @param {string} label
 * @param {Properties} properties
 * @param {string} value
 * @param {(value: string) => unknown} save
 */
export function field(label, properties, value, save) {
  const { onchange, drawn } = savingField("value", value, save);
  const ifValid = (/** @type {{target: HTMLInputElement}} */ event) => event.target.reportValidity() && onchange(event);
  return h("label", {}, label, h("input", { ...properties, required: true, onchange: ifValid, drawn }));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} action
 */
export function tick(label, checked, action) {
  const box = h("input", { type: "checkbox", checked, ...savingField("checked", checked, action) });
  return h("label.tick", {}, box, ` ${label}`);
}

/**
 * @param {string} label
 * @param {[value: string, words: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} pick
 */
export function choice(label, options, value, pick) {
  const list = select(label, options, value, pick);
  Object.assign(list.properties, savingField("value", value, pick));
  return h("label", {}, label, list);
}

/**
 * @param {Board} board
 * @param {string[]} locations
 * @returns {[value: string, words: string][]}
 */
export function byName(board, locations) {
  const sorted = locations.toSorted((one, other) => board.name(one).localeCompare(board.name(other)));
  return sorted.map((location) => [location, board.name(location)]);
}

/**
 * @param {Board} board
 * @param {string} location
 */
export function heading(board, location) {
  return h("h2.title", { "aria-live": "polite" }, board.name(location), " ", h("span.code", {}, location));
}

/**
 * @param {number} done
 * @param {number} all
 * @param {string} words
 */
export function progress(done, all, words) {
  const drawn = (/** @type {HTMLElement} */ bar) => bar.setAttribute("value", `${done}`); // even 0, or it would be busy
  return h("label", {}, words, h("progress", { max: all || 1, drawn }));
}

export function noProvinces() {
  return h("p", {}, "There are no provinces. Mend the faults below, or add some under Design.");
}

/**
 * @param {string} label
 * @param {(file: File) => unknown} load
 */
export function pictureField(label, load) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const [file] = target.files ?? [];
    target.value = ""; // or the same file, once mended, could not be chosen again
    if (file) load(file);
  };
  return h("label", {}, label, h("input", { type: "file", accept: "image/png,image/jpeg", onchange }));
}
