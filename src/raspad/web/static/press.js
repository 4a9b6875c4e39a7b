// The Press panel.
import { badge, button, fill, guarded, h } from "./common.js";

function composer(app, sent) {
  const { role, settings } = app.state, open = settings.press || role === "gm";
  const others = [...(open ? app.variant.sides.flat().filter(id => !app.mine.includes(id)) : []), ...(role === "gm" ? [] : ["GM"])];
  const text = h("textarea", { rows: 3, maxLength: 4000, required: true, "aria-label": "Message" }), send = h("button.primary");
  const to = () => new FormData(form).getAll("to");
  const label = () => (send.textContent = to().length ? `Send to ${to().map(id => app.power(id).name).join(", ")}` : "Send to everyone");
  const form = h("form", { onchange: label, onsubmit: guarded(async () => {
    send.disabled = true;
    await app.call("POST", "/press", { text: text.value, to: to().length ? to() : null }).finally(() => (send.disabled = false));
    text.value = "";
    await sent();
  }) }, h("h3", {}, open ? "Write" : "Press is off; you can write to the GM"),
  h("div.chips", {}, others.map(id => h("label", {}, h("input", { type: "checkbox", name: "to", value: id, checked: !open }), " ", badge(app.power(id))))), text, send);
  form.address = ids => {
    for (const box of form.querySelectorAll("[name=to]")) box.checked = ids.includes(box.value);
    label();
    text.focus();
  };
  label();
  return form;
}

export const press = {
  async open(app, panel) {
    app.view(app.scene);
    if (this.allowed !== app.state.settings.press) {  // otherwise keep a half-written message
      Object.assign(this, { allowed: app.state.settings.press, list: h("div", { role: "log" }) });
      this.form = app.state.role !== "spectator" && composer(app, () => this.load(app));
      fill(panel, this.list, this.form);
    }
    await this.load(app);
  },

  async load(app) {
    const messages = await app.call("GET", "/press"), me = app.state.role === "gm" ? "GM" : app.mine[0];
    this.count = messages.length;
    fill(this.list, messages.length ? messages.map(message => h(`div.message.${message.to ? "private" : ""}.${message.from === me ? "mine" : ""}.${message.unread ? "unread" : ""}`, {},
      h("small", {}, badge(app.power(message.from)), ` to ${message.to?.map(id => app.power(id).name).join(", ") ?? "everyone"} · `,
        new Date(message.sent * 1000).toLocaleString([], { dateStyle: "short", timeStyle: "short" }), message.unread && [" ", h("span.count", {}, "new")]),
      h("div", {}, message.text), message.to && (this.allowed || [me, message.from, ...message.to].includes("GM")) && button("Reply", () => this.form.address([message.from, ...message.to]), {}, "quiet"))) : h("p.hint", {}, "No press yet."));
    (this.list.querySelector(".unread") ?? this.list.lastChild).scrollIntoView({ block: "nearest" });
    if (messages.some(message => message.unread)) {
      await app.call("PUT", "/press/seen", { seen: messages.length });
      document.querySelector("#unread").hidden = true;
    }
  },

  update(app, panel) {
    if (this.allowed !== app.state.settings.press) return this.open(app, panel);
    return app.state.press.messages === this.count ? null : this.load(app);
  },
};
