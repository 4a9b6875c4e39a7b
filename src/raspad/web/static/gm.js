// The GM panel. It shows who is ready, and shows orders only when asked.
import { $, badge, button, fill, guarded, h, linkRow, readSettings, say, served, showSettings } from "./common.js";

async function act(app, path, body, method = "POST") {
  const reply = await app.call(method, `/gm/${path}`, body);
  await app.refresh();
  if (reply?.note) say(reply.note);
  return reply;
}

const sure = (question, action) => () => confirm(question) && action();

function seatRow(app, side, show) {
  const { seats, bots } = app.state, [first] = side, bot = bots.includes(first), name = app.power(first).name;
  const words = id => (!seats[id] ? "eliminated" : bot ? "bot" : seats[id].ready ? "ready" : !seats[id].awaited ? "nothing due" : seats[id].submitted ? "orders in" : "awaited");
  const hand = toBot => sure(`${toBot ? `A bot will play ${name}, with orders of its own` : `This makes a new link for ${name}`}, and any old link stops working. Go on?`, async () => {
    const { link } = await act(app, `seats/${first}`, { bot: toBot });
    show(link && linkRow(name, link));
  });
  return h("tr", {}, h("td", {}, side.map(id => h("div", {}, badge(app.power(id))))),
    h("td", {}, side.map(id => h(`div.${{ ready: "good", awaited: "bad" }[words(id)] ?? "hint"}`, {}, words(id)))),
    h("td", {}, button("New link", hand(false), { "data-key": `link ${first}` }, "quiet"), !bot && button("To a bot", hand(true), { "data-key": `bot ${first}` }, "quiet")));
}

async function download(app) {
  const file = new Blob([JSON.stringify(await app.call("GET", "/gm/export"), null, 1)], { type: "application/json" });
  h("a", { href: URL.createObjectURL(file), download: `${app.state.name}.json` }).click();
}

export const gm = {
  open(app, panel) {
    app.view(app.scene);
    this.shown = h("div");
    showSettings($("#gm-settings"), app.state.settings);
    $("#gm-settings").onsubmit = guarded(event => act(app, "settings", readSettings(event.target), "PUT").then(() => say("Saved")));
    $("#gm-edit").onsubmit = guarded(({ target }) => act(app, "edit", { edit: target.elements.edit.value }).then(() => target.reset()));
    this.live = h("div");
    fill($("#gm-live", panel), this.live, this.shown);
    this.drawn = "";
    this.update(app);
  },

  update(app) {
    const { phase, paused, outcome, deadline, revealed, seats, bots } = app.state;
    const now = JSON.stringify([phase, paused, outcome, deadline, revealed, seats, bots]);
    if (now === this.drawn) return;
    this.drawn = now;
    const show = (...parts) => fill(this.shown, parts).scrollIntoView({ block: "nearest" });
    const look = async () => {
      const { orders, draw } = await app.call("GET", "/gm/orders");
      show(Object.entries(orders).map(([id, text]) => [h("h3", {}, app.power(id).name), h("pre", {}, text)]),
        h("h3", {}, "Draw votes"), h("p", {}, draw.map(id => app.power(id).name).join(", ") || "None"));
    };
    const preview = async () => {
      const scene = await app.call("GET", "/gm/preview");
      app.view(scene, `Preview of ${scene.title}: nothing is judged`);
      show(served(scene.report_html));
    };
    const extend = () => {
      const hours = prompt("Extend this deadline by how many hours?", "24");
      if (!hours) return;
      const count = Number(hours.replace(",", "."));
      if (!(count > 0 && count <= 8760)) throw new Error("give a number of hours, up to 8760");
      return act(app, "extend", { minutes: count * 60 });
    };
    fill(this.live, outcome && h("p.lead", {}, outcome.words),
      h("div.row", {}, outcome ? button(revealed ? "Votes are revealed" : "Reveal the votes", () => act(app, "reveal"), { disabled: revealed || !app.variant.dp }) : [
        button("Judge now", sure("Judge this phase now?", () => act(app, "judge", { phase })), {}, "primary"),
        button(paused ? "Resume" : "Pause", () => act(app, paused ? "resume" : "pause"), { "data-key": "pause" }),
        button("Extend", extend, { disabled: !deadline }), button("Preview", preview), button("Look at orders", look),
        button("End in a draw", sure("End the game in a draw between all survivors?", () => act(app, "end")))],
      button("Undo", sure("Take back the last phase or change? The game will pause.", () => act(app, "undo"))), button("Export", () => download(app))),
      h("h3", {}, "Seats"), h("table.seats", {}, app.variant.sides.map(side => seatRow(app, side, show))));
  },
};
