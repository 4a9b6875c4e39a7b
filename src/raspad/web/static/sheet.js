// One power's orders as text, and keeping them stored: through lost connections, and beside other open pages.

export class Sheet {
  /** `store(text, stored)` keeps the text and gives its read-back; `changed()` is called after each step. */
  constructor(text, back, store, changed) {
    Object.assign(this, { store, changed, queue: Promise.resolve(), saving: 0, fault: "", unsent: false });
    this.adopt(text, back);
  }

  adopt(text, back) {
    Object.assign(this, { text, stored: text, back, latest: back, fault: "", unsent: false });
    const typed = back.lines.filter(line => line.line && line.status !== "note").map(line => ({ ...line, text: line.order ?? line.text }));
    this.lines = typed.filter(line => !line.ranked_for);
    this.lists = [["R", "Retreats:"], ["A", "Winter:"]].flatMap(([phase, text]) => {
      const choices = typed.filter(line => line.ranked_for === phase);
      return choices.length ? [{ text }, ...choices] : [];
    });
  }

  get busy() { return Boolean(this.typing || this.saving || this.unsent); }

  type(text) {
    Object.assign(this, { text, lines: null });
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.save().catch(() => {}), 450);
    this.changed();
  }

  /** Drop some lines and add others. Typing that is not yet read back stays whole; a later order overrides it. */
  rewrite(drop, added = []) {
    this.lines &&= [...this.lines.filter(line => !drop(line)), ...added];
    this.text = (this.lines ? [...this.lines, ...this.lists] : [this, ...added]).map(line => line.text).join("\n");
    return this.save();
  }

  /** Saves run one after another, and each sends the newest text. */
  save() {
    clearTimeout(this.typing);
    this.typing = null;
    this.saving += 1;
    this.changed();
    const send = async () => {
      const { text } = this;
      try {
        const back = await this.store(text, this.stored), { text: newest, lines } = this;
        this.adopt(...(back.saved === false ? [this.stored, this.back] : [text, back]));
        Object.assign(this, { text: newest, latest: back }, newest !== text && { lines });
        if (back.saved === false) this.fault = "no order can be read, so your earlier ones stand";
      } catch (error) {
        Object.assign(this, { fault: error.message, unsent: !error.status || error.status === 429 || error.status >= 500 });
        throw error;
      } finally {
        this.saving -= 1;
        this.changed();
      }
    };
    return (this.queue = this.queue.then(send, send));
  }

  /** Wait until everything given is stored. */
  flush() { return this.typing || this.unsent ? this.save() : this.queue.catch(() => {}); }
}
