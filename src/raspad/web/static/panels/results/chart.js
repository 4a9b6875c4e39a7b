// Each power's score over the years, as lines and as a table.
import { h } from "../../lib/dom.js";
import { badge } from "../../lib/widgets.js";

/** @import { Power } from "../../types.js" */
/**
 * @typedef {object} Figures
 * @property {string} title
 * @property {{label: string, vp: Record<string, number>}[]} points two or more
 * @property {Power[]} powers
 * @property {number} goal
 * @property {string[]} bold the powers whose lines stand out
 */

const WIDTH = 360;
const HEIGHT = 270;
const PLOT = { left: 26, right: 240, top: 12, bottom: 246 };
const LABEL_HEIGHT = 15;
const LEADER = 14; // from a line's end to its label
const MOST_TICKS = 6;
const TICK_STEPS = [1, 2, 5, 10, 20, 50, 100];

/** @param {Figures} figures */
export function chart(figures) {
  const { points, goal } = figures;
  const best = Math.max(1, ...points.flatMap((point) => Object.values(point.vp)));
  const step = stepFor(best);
  const top = Math.ceil(best / step) * step;
  const x = (/** @type {number} */ index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / (points.length - 1);
  const y = (/** @type {number} */ vp) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * vp) / top;

  const ranked = rank(figures);
  const labelHeights = spread(ranked.map(({ vp }) => y(vp)));
  const lines = ranked.map(({ power, vp }, place) => {
    const corners = points.map((point, index) => `${x(index)},${y(point.vp[power.id] ?? 0)}`).join(" ");
    const [labelX, labelY] = [PLOT.right + LEADER, labelHeights[place]];
    return h(
      "g.line",
      { class: figures.bold.includes(power.id) && "bold", style: `--colour: ${power.color}` },
      h("polyline.casing", { points: corners }),
      h("polyline", { points: corners }),
      h("line", { x1: PLOT.right, y1: y(vp), x2: labelX, y2: labelY }),
      h("circle", { cx: labelX, cy: labelY, r: 4 }),
      h("text", { x: labelX + 8, y: labelY }, `${vp} ${power.name}`),
    );
  });
  const levels = Array.from({ length: top / step + 1 }, (_, index) => index * step);
  const yearStep = stepFor(points.length);
  const isTicked = (/** @type {number} */ index) => (points.length - 1 - index) % yearStep === 0;
  const summary = ranked.map(({ power, vp }) => `${power.name} ${vp}`).join(", ");
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${figures.title}. At the end: ${summary}.` },
    levels.map((vp) => [level("grid", y(vp)), h("text.level", { x: PLOT.left - 6, y: y(vp) }, vp)]),
    goal <= top && [level("goal", y(goal)), h("text.goal", { x: PLOT.left + 4, y: y(goal) + 9 }, `${goal} to win`)],
    points.map(({ label }, index) => isTicked(index) && h("text.year", { x: x(index), y: PLOT.bottom + 15 }, label)),
    lines.reverse(), // the leader's is drawn on top
  );
}

/**
 * @param {string} kind
 * @param {number} y
 */
function level(kind, y) {
  return h("line", { class: kind, x1: PLOT.left, x2: PLOT.right, y1: y, y2: y });
}

/** @param {number} extent */
function stepFor(extent) {
  return TICK_STEPS.find((step) => extent / step <= MOST_TICKS) ?? Math.ceil(extent / MOST_TICKS);
}

/**
 * Sorts the powers by their last scores, best first.
 * @param {Figures} figures
 */
function rank({ points, powers }) {
  const last = points[points.length - 1].vp;
  return powers.map((power) => ({ power, vp: last[power.id] ?? 0 })).sort((one, other) => other.vp - one.vp);
}

/**
 * Heights near those wanted, at which no label covers another or leaves the plot.
 * @param {number[]} wanted from the top down
 */
function spread(wanted) {
  const gap = Math.min(LABEL_HEIGHT, (PLOT.bottom - PLOT.top) / wanted.length);
  let above = -Infinity;
  return wanted.map((height, index) => {
    const lowest = PLOT.bottom - gap * (wanted.length - 1 - index);
    above = Math.min(lowest, Math.max(height, above + gap));
    return above;
  });
}

/** @param {Figures} figures */
export function chartTable(figures) {
  const { title, points } = figures;
  const headings = ["Power", ...points.map((point) => point.label)].map((words) => h("th", { scope: "col" }, words));
  const rows = rank(figures).map(({ power }) => {
    const cells = points.map((point) => h("td", {}, point.vp[power.id] ?? 0));
    return h("tr", {}, h("th", { scope: "row" }, badge(power)), cells);
  });
  const table = h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return h("div.scores", { tabindex: 0, role: "group", "aria-label": `${title}, as a table` }, table);
}
