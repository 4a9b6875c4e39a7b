// What every page needs: making elements, calling the API, and saying things.

export const $ = (selector, within = document) => within.querySelector(selector);
const secret = location.hash.slice(1).replace(/[^\w-]/g, "");
export const hasLink = Boolean(secret);
addEventListener("hashchange", () => location.reload());

/** Children that are strings become text, never markup. */
export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else element[key] = value;
  }
  return children.length ? fill(element, ...children) : element;
}

export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(3).filter(child => child || child === 0));
  if (focused) $(`[data-key="${CSS.escape(focused)}"]`, element)?.focus({ preventScroll: true });
  return element;
}

/** Only for markup that the server has made and escaped. */
export const served = html => h("div.report", { innerHTML: html });

export function button(label, action, properties = {}, kind = "") {
  const key = typeof label === "string" ? label : "";
  const press = async event => {
    const panel = event.currentTarget.closest("[tabindex]");
    await action(event);
    const focused = document.activeElement;  // if the button has gone, the keyboard carries on from its panel
    if (focused === document.body || !focused.getClientRects().length) panel?.focus({ preventScroll: true });
  };
  return h(`button.${kind}`, { type: "button", onclick: guarded(press), "data-key": key, ...properties }, label);
}

export function badge(power) {
  const dot = h("span.dot");
  dot.style.background = power.color;
  return h("span", {}, dot, power.name);
}

export async function api(method, path, body) {
  const headers = { "Content-Type": "application/json", ...(secret && { Authorization: `Bearer ${secret}` }) };
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const response = await fetch(path, { method, headers, body: sent }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  if (response.ok) return response.status === 204 ? null : response.json();
  const detail = await response.json().then(reply => reply.detail, () => `the server answered ${response.status}`);
  throw Object.assign(new Error(detail), { status: response.status });
}

let fading;
export function say(words, bad = false) {
  Object.assign($("#toast"), { textContent: words[0].toUpperCase() + words.slice(1), className: bad ? "bad" : "" });
  clearTimeout(fading);
  fading = setTimeout(() => ($("#toast").textContent = ""), bad ? 8000 : 3500);
}

/** An event handler whose failure is shown, not lost. */
export const guarded = action => async event => {
  if (event?.type === "submit") event.preventDefault();
  try {
    await action(event);
  } catch (error) {
    say(error.message, true);
  }
};

export function copyButton(label, text) {
  return button(label, async () => {
    if (!navigator.clipboard) throw new Error("this browser cannot copy here; select the link instead");
    await navigator.clipboard.writeText(text);
    say("Copied");
  });
}

export function linkRow(label, path) {
  const url = location.origin + path;
  const field = h("input", { value: url, readOnly: true, "aria-label": "Link", onfocus: () => field.select() });
  return h("div.row.link", {}, h("span", {}, label), field, copyButton("Copy", url), h("a", { href: url, target: "_blank" }, "Open"));
}

const PERIODS = ["movement_minutes", "retreat_minutes", "winter_minutes", "grace_minutes"];

/** The forms speak in hours, and the API in minutes. */
export function readSettings({ elements }) {
  const periods = PERIODS.map(name => [name, elements[name].value * 60]);
  return { ...Object.fromEntries(periods), missed: elements.missed.value, press: elements.press.checked };
}

export function showSettings({ elements }, settings) {
  for (const name of PERIODS) elements[name].value = Number((settings[name] / 60).toFixed(3));
  elements.missed.value = settings.missed;
  elements.press.checked = settings.press;
}
