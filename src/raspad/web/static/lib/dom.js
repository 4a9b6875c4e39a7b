// Views describe elements with `h`; `draw` changes the page to match, so focus, caret and scroll stay where they are.

/** @typedef {Record<string, any>} Properties */
/** @typedef {{tag: string, properties: Properties, children: (View | string | null)[]}} View */
/** @typedef {import("../types.js").Nested<View | string | number | boolean | null | undefined>} Content */
/** @typedef {{view: View | string | null, node: ChildNode, children: Drawn[]}} Drawn */

const SVG = "http://www.w3.org/2000/svg";
const LIVE = ["value", "checked"]; // the user changes these too, so they are compared with the element itself

/**
 * Describes an element.
 * Children that are strings become text, never markup. A list's items need a `key` if they can move.
 * `drawn` is called with the element after each drawing.
 * @param {string} name a tag and its classes, such as `p.hint`
 * @param {Properties} properties
 * @param {Content[]} children
 * @returns {View}
 */
export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const className = [...classes, properties.class].filter(Boolean).join(" ");
  return { tag, properties: { ...properties, class: className || undefined }, children: flatten(children) };
}

/**
 * Flattens nested content. What is left out stays as null, so that its coming and going disturbs no neighbour.
 * @param {Content} content
 * @returns {(View | string | null)[]}
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === "number") return [String(content)];
  if (!content || content === true) return [null];
  return [content];
}

/** @type {WeakMap<Element, Drawn[]>} */
const roots = new WeakMap();
/** @type {(() => void)[]} */
let afterwards = [];

/**
 * @param {Element} root
 * @param {Content} content
 */
export function draw(root, content) {
  const focused = document.activeElement;
  const focusedWithin = root.contains(focused) ? ancestorsOf(focused) : [];
  if (!roots.has(root)) root.replaceChildren();
  roots.set(root, drawChildren(root, roots.get(root) ?? [], flatten(content)));
  const calls = afterwards;
  afterwards = [];
  for (const call of calls) call();
  if (focusedWithin.length && document.activeElement === document.body) passFocusOn(focusedWithin);
}

/**
 * @param {Element | null} element
 * @returns {Element[]} itself first
 */
function ancestorsOf(element) {
  return element ? [element, ...ancestorsOf(element.parentElement)] : [];
}

/**
 * Restores a lost focus to the nearest element that is marked `data-heir`, or to the panel round it.
 * @param {Element[]} ancestors
 */
function passFocusOn(ancestors) {
  for (const element of ancestors.filter((each) => each.isConnected)) {
    const heir = element.querySelector("[data-heir]") ?? element;
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
    if (document.activeElement !== document.body) return;
  }
}

/**
 * Names each child for matching: by its `key`, or with none by its order.
 * @param {(View | string | null)[]} views
 */
function identities(views) {
  let unkeyed = 0;
  return views.map((view) => {
    const key = typeof view === "object" ? view?.properties.key : undefined;
    if (key !== undefined) return `key ${key}`;
    unkeyed += 1;
    return `place ${unkeyed}`;
  });
}

/**
 * @param {Element} parent
 * @param {Drawn[]} before
 * @param {(View | string | null)[]} views
 */
function drawChildren(parent, before, views) {
  const earlier = new Map(identities(before.map((each) => each.view)).map((name, index) => [name, before[index]]));
  const after = identities(views).map((name, index) => {
    const match = earlier.get(name);
    earlier.delete(name);
    return drawOne(parent, match, views[index]);
  });
  const kept = new Set(after.map((each) => each.node));
  for (const { node } of before) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const { node } of after) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  return after;
}

/**
 * @param {Element} parent
 * @param {Drawn | undefined} before
 * @param {View | string | null} view
 * @returns {Drawn}
 */
function drawOne(parent, before, view) {
  if (view === null || typeof view === "string") {
    const node = before?.node instanceof Text ? before.node : new Text();
    if (node.data !== (view ?? "")) node.data = view ?? "";
    return { view, node, children: [] };
  }
  const old = typeof before?.view === "object" && before.view && isAlike(before.view, view) ? before : null;
  const element = /** @type {HTMLElement} */ (old?.node ?? create(parent, view.tag));
  const children = "innerHTML" in view.properties ? [] : drawChildren(element, old?.children ?? [], view.children);
  const oldProperties = /** @type {View | undefined} */ (old?.view)?.properties ?? {};
  for (const name of Object.keys({ ...oldProperties, ...view.properties })) {
    const value = view.properties[name];
    if (value !== oldProperties[name] || LIVE.includes(name)) setProperty(element, name, value);
  }
  if (view.properties.drawn) afterwards.push(() => view.properties.drawn(element));
  return { view, node: element, children };
}

/**
 * @param {View} one
 * @param {View} other
 */
function isAlike(one, other) {
  if (one.properties.type !== other.properties.type) return false; // or a button could turn to submit as it is pressed
  return one.tag === other.tag && "innerHTML" in one.properties === "innerHTML" in other.properties;
}

/**
 * @param {Element} parent
 * @param {string} tag
 */
function create(parent, tag) {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * @param {any} element
 * @param {string} name
 * @param {any} value
 */
function setProperty(element, name, value) {
  if (name === "key" || name === "drawn") return;
  if (name === "style")
    element.style.cssText = value ?? ""; // the page's policy forbids the attribute
  else if (name === "value") setValue(element, String(value ?? ""));
  else if (name === "checked") element.checked = Boolean(value);
  else if (name === "innerHTML" || name.startsWith("on")) element[name] = value ?? null;
  else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
  else if (value === undefined || value === null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/**
 * @param {HTMLInputElement} element
 * @param {string} value
 */
function setValue(element, value) {
  if (element instanceof HTMLOptionElement) element.setAttribute("value", value);
  if (String(element.value) === value) return;
  const caret = element === document.activeElement ? element.selectionStart : null;
  element.value = value;
  if (typeof caret === "number") element.setSelectionRange(caret, caret);
}
