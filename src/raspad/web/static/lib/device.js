// What is kept in this browser. Each key carries the format's version.

const FORMAT = "raspad1";

export class Device {
  /**
   * @param {string} scope whose things these are, such as one seat in one game
   * @param {Storage} storage
   */
  constructor(scope, storage = localStorage) {
    this.prefix = `${FORMAT}/${scope}/`;
    this.storage = storage;
    this.isFull = false;
  }

  /**
   * @param {string} name
   * @returns {any}
   */
  read(name) {
    return JSON.parse(this.storage.getItem(this.prefix + name) ?? "null");
  }

  /**
   * Stores a value. With no room the page goes on from memory, and `isFull` lets it say so.
   * @param {string} name
   * @param {unknown} value
   */
  write(name, value) {
    try {
      this.storage.setItem(this.prefix + name, JSON.stringify(value));
      this.isFull = false;
    } catch {
      this.isFull = true;
    }
  }

  /** @param {string} name */
  remove(name) {
    this.storage.removeItem(this.prefix + name);
  }

  /** @param {string} start */
  names(start = "") {
    const keys = Array.from({ length: this.storage.length }, (_, index) => this.storage.key(index) ?? "");
    return keys.filter((key) => key.startsWith(this.prefix + start)).map((key) => key.slice(this.prefix.length));
  }

  /**
   * Calls the listener when another tab changes something.
   * @param {(name: string) => void} listener
   */
  watch(listener) {
    globalThis.addEventListener?.("storage", ({ key }) => {
      if (key?.startsWith(this.prefix)) listener(key.slice(this.prefix.length));
    });
  }
}
