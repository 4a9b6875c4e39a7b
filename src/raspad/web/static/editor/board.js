// One reply of the server, arranged for looking things up.

/** @import { Schemas } from "../types.js" */
/** @import { Point } from "./symbols.js" */
/** @typedef {Schemas["EditorReply"]} Reply */
/** @typedef {Schemas["EditorProvinceReply"]} Province */
/** @typedef {Schemas["EditorBorderReply"]} Border */

/** @param {string} location a province, or a coast such as `StP/nc` */
export function provinceOf(location) {
  return location.split("/")[0];
}

/**
 * @param {Border} border
 * @param {string} province
 * @returns {[near: string, far: string]}
 */
export function endsFrom({ a, b }, province) {
  return provinceOf(a) === province ? [a, b] : [b, a];
}

export class Board {
  /** @type {Map<string, {name: string, point: number[] | null, guess?: number[] | null}>} provinces and coasts */
  #places = new Map();

  /** @param {Reply} reply */
  constructor(reply) {
    this.reply = reply;
    this.provinces = new Map(reply.provinces.map((province) => [province.id, province]));
    this.powers = new Map(reply.powers.map((power) => [power.id, power]));
    for (const province of reply.provinces) {
      this.#places.set(province.id, province);
      for (const { location, coast, point } of province.coasts) {
        this.#places.set(location, { name: `${province.name} (${coast})`, point });
      }
    }
  }

  /** @param {string} location */
  has(location) {
    return this.#places.has(location);
  }

  /** @param {string} location */
  name(location) {
    return this.#places.get(location)?.name ?? location;
  }

  /** @param {string} location */
  isPlaced(location) {
    return Boolean(this.#places.get(location)?.point);
  }

  /** @param {string} province */
  bordersOf(province) {
    return this.reply.borders.filter((border) => border.provinces.includes(province));
  }

  /** @param {string} province */
  neighbours(province) {
    return new Set(this.bordersOf(province).map((border) => provinceOf(endsFrom(border, province)[1])));
  }

  /**
   * Returns where a place is drawn: at its point, or else at its guess.
   * @param {string} location
   * @returns {Point | undefined}
   */
  point(location) {
    const place = this.#places.get(location);
    const spot = place?.point ?? place?.guess;
    if (!place || !spot) return undefined;
    const looks = place.point ? [] : ["guess"];
    if (!this.provinces.has(location)) looks.push("coastal");
    return { id: location, x: spot[0], y: spot[1], label: location, name: place.name, looks };
  }

  /**
   * Returns where a border's line ends. A line to a coast with no point of its own goes to its province.
   * @param {string} location
   */
  end(location) {
    return this.point(location) ?? this.point(provinceOf(location));
  }

  points() {
    return [...this.#places.keys()].flatMap((location) => this.point(location) ?? []);
  }

  /**
   * Lists the provinces that differ from an earlier board's, and the ends of the borders that do.
   * @param {Board} before
   */
  changedSince(before) {
    const gist = (/** @type {Province | undefined} */ province) =>
      JSON.stringify({ ...province, guess: null, doubts: null });
    const lines = (/** @type {Board} */ board) => new Map(board.reply.borders.map((at) => [JSON.stringify(at), at]));
    const [then, now] = [lines(before), lines(this)];
    const borders = [...then, ...now].filter(([text]) => then.has(text) !== now.has(text));
    const provinces = this.reply.provinces.filter((each) => gist(each) !== gist(before.provinces.get(each.id)));
    return {
      provinces: provinces.map((province) => province.id),
      ends: borders.flatMap(([, border]) => border.provinces).filter((id) => this.has(id)),
    };
  }
}

/**
 * Finds the first wanted item after `current`, going round to the start.
 * @param {string[]} order
 * @param {string} current
 * @param {(id: string) => boolean} isWanted
 */
export function nextIn(order, current, isWanted) {
  const after = order.indexOf(current) + 1;
  return [...order.slice(after), ...order.slice(0, after)].find(isWanted) ?? "";
}

/**
 * Rounds a spot to the form that the files have.
 * @param {import("../../../draw/replay/shared/viewport.js").Spot} spot
 */
export function pixels({ x, y }) {
  return [Math.round(x), Math.round(y)];
}
