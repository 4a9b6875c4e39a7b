// The two maps: pan, zoom, taps, lit places, and the layer that shows one's own orders.
import { $ } from "./common.js";

const SVG = "http://www.w3.org/2000/svg";
const layer = name => {
  const group = document.createElementNS(SVG, "g");
  group.classList.add(name);
  return group;
};
export const isSpace = place => /^.\d/.test(place);

class Pane {
  constructor(element, onTap) {
    Object.assign(this, { element, onTap, view: null, pointers: new Map() });
    element.onpointerdown = event => {
      if (!this.pointers.size) Object.assign(this, { travelled: 0, pressed: event.target });
      this.pointers.set(event.pointerId, event);
      element.setPointerCapture(event.pointerId);
    };
    element.onpointermove = event => this.drag(event);
    element.onpointerup = element.onpointercancel = event => {
      if (this.pointers.delete(event.pointerId) && event.type === "pointerup" && this.travelled < 8) this.tap();
    };
    element.addEventListener("wheel", event => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), event);
    }, { passive: false });
    element.onkeydown = event => {
      const step = { ArrowLeft: [70, 0], ArrowRight: [-70, 0], ArrowUp: [0, 70], ArrowDown: [0, -70] }[event.key];
      const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
      if (step) this.pan(...step);
      else if (factor) this.zoom(factor);
    };
    new ResizeObserver(() => this.apply()).observe(element.parentElement);
  }

  show(markup) {
    if (markup === this.markup) return;
    this.markup = this.element.innerHTML = markup;
    this.svg = this.element.firstElementChild;
    this.size = this.svg.getAttribute("viewBox").split(" ").slice(2).map(Number);
    Object.assign(this, { lights: layer("lights"), overlay: layer("overlay") });
    ($("[data-unit]", this.svg) ?? this.svg.lastChild).before(this.lights);
    ($("[data-names]", this.svg) ?? this.svg.lastChild).before(this.overlay);
    this.apply();
  }

  get frame() { return this.element.parentElement.getBoundingClientRect(); }
  get least() { return Math.min(this.frame.width / this.size[0], this.frame.height / this.size[1]); }

  /** `view` is the centre, and the pixels to a map unit; with none, the whole map shows. */
  apply() {
    if (!this.svg) return;
    const { width, height } = this.frame;
    const { x, y, scale } = this.view ?? { x: 0, y: 0, scale: 0 };
    const zoom = Math.min(2.5, Math.max(this.least, scale));
    const within = (at, half, whole) => (2 * half >= whole ? whole / 2 : Math.min(whole - half, Math.max(half, at)));
    const [w, h] = [width / zoom, height / zoom];
    this.shown = { x: within(x, w / 2, this.size[0]), y: within(y, h / 2, this.size[1]), scale: zoom };
    this.svg.setAttribute("viewBox", [this.shown.x - w / 2, this.shown.y - h / 2, w, h].join(" "));
  }

  look(view) {
    this.view = view;
    this.apply();
  }

  pan(dx, dy) {
    const { x, y, scale } = this.shown;
    this.look({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  zoom(factor, about) {
    const { x, y, scale } = this.shown, { left, top, width, height } = this.frame;
    const next = Math.min(2.5, Math.max(this.least, scale * factor)), shift = 1 / scale - 1 / next;
    const [dx, dy] = about ? [about.clientX - left - width / 2, about.clientY - top - height / 2] : [0, 0];
    this.look({ x: x + dx * shift, y: y + dy * shift, scale: next });
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find(pointer => pointer.pointerId !== event.pointerId);
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const apart = pointer => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
    this.travelled += other ? 99 : Math.hypot(dx, dy);
    this.pointers.set(event.pointerId, event);
    if (other) this.zoom(apart(event) / apart(last), other);
    else if (this.travelled >= 8) this.pan(dx, dy);
  }

  tap() {
    const { unit, province, space } = this.pressed.closest("[data-unit], [data-province], [data-space]")?.dataset ?? {};
    this.onTap(unit?.split(" ")[2].split("/")[0] ?? province ?? space);
  }

  shape(place) { return $(`[data-province="${place}"], [data-space="${place}"]`, this.svg); }

  light(places, chosen) {
    this.lights.replaceChildren(...[...chosen, ...places].filter(place => this.shape(place)).map(place => {
      const copy = this.shape(place).cloneNode();
      for (const name of ["data-province", "data-space"]) copy.removeAttribute(name);
      copy.setAttribute("class", `lit${places.includes(place) ? "" : " chosen"}${place.endsWith("0z") ? " band" : ""}`);
      copy.dataset.lit = place;
      return copy;
    }));
  }

  /** Come close enough to tap round this place, unless it is already comfortably in view. */
  approach(place) {
    const box = ($(`[data-label="${place}"]`, this.svg) ?? this.shape(place))?.getBBox();
    if (!box) return;
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2], { width, height } = this.frame, now = this.shown;
    const visible = Math.abs(x - now.x) * now.scale < width * 0.42 && Math.abs(y - now.y) * now.scale < height * 0.42;
    if (!visible || now.scale < 0.3) this.look({ x, y, scale: Math.max(now.scale, 0.45) });
  }

  /** Bring these units into view, close enough to tap. */
  focus(units) {
    const spots = units.map(unit => $(`[data-unit="${unit}"]`, this.svg)?.getAttribute("transform").match(/[\d.]+/g).map(Number)).filter(Boolean);
    if (!spots.length) return;
    const [[left, right], [top, bottom]] = [0, 1].map(i => [Math.min, Math.max].map(f => f(...spots.map(spot => spot[i]))));
    const scale = Math.min(0.62, this.frame.width / (right - left + 460), this.frame.height / (bottom - top + 460));
    this.look({ x: (left + right) / 2, y: (top + bottom) / 2, scale });
  }
}

export class Stage {
  constructor() {
    this.onTap = () => {};
    this.panes = Object.fromEntries(["board", "favor"].map(name => [name, new Pane($(`#${name}`), place => this.onTap(place))]));
    this.current = "board";
    for (const each of document.querySelectorAll("[data-map]")) each.onclick = () => this.turnTo(each.dataset.map);
    for (const each of document.querySelectorAll("[data-zoom]")) {
      each.onclick = () => (Number(each.dataset.zoom) ? this.panes[this.current].zoom(Number(each.dataset.zoom)) : this.panes[this.current].look(null));
    }
  }

  turnTo(name) {
    this.current = name;
    for (const [other, pane] of Object.entries(this.panes)) {
      pane.element.hidden = other !== name;
      $(`[data-map="${other}"]`).setAttribute("aria-pressed", other === name);
    }
  }

  show(scene, caption = "") {
    this.panes.board.show(scene.board_svg);
    if (scene.favor_svg) this.panes.favor.show(scene.favor_svg);
    this.draw({});
    this.light([]);
    this.caption(caption);
  }

  caption(words) { Object.assign($("#banner"), { textContent: words, hidden: !words }); }

  draw(overlay) {
    for (const [name, pane] of Object.entries(this.panes)) if (pane.svg) pane.overlay.innerHTML = overlay[name] ?? "";
  }

  light(places, chosen = []) {
    for (const pane of Object.values(this.panes)) if (pane.svg) pane.light(places, chosen);
  }
}
