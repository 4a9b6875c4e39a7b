// The Sandbox panel. Its orders live only in this page.
import { button, fill, h, served } from "./common.js";
import { Desk } from "./desk.js";
import { powerPicker } from "./panels.js";

export const sandbox = {
  async open(app, panel, position) {
    const worked = this.steps && (this.steps.length > 1 || Object.keys(this.steps[0].texts).length);
    if (position || !worked) this.steps = [{ scene: (await app.call("POST", "/sandbox", { position: position ?? app.scene.position })).next, texts: {} }];
    this.power ??= app.mine[0] ?? app.variant.players[0].id;
    await this.show(app, panel);
  },

  async show(app, panel) {
    const step = this.steps.at(-1), { scene, texts } = step, { power } = this, { position } = scene;
    const again = change => async () => {
      await this.desk?.sheet.flush();
      await change();
      await this.show(app, panel);
    };
    const powers = app.variant.players.map(p => p.id), pick = id => again(() => (this.power = id))();
    const judge = again(async () => {
      const { judged, next } = await app.call("POST", "/sandbox", { position, orders: texts });
      this.steps.push({ scene: next, texts: {}, judged });
    });
    const back = button("Back", again(() => this.steps.pop()), { disabled: this.steps.length < 2 });
    const reset = button("Start from now", () => this.open(app, panel, app.scene.position));
    if (step.judged || position.outcome) {
      app.view(step.judged ?? scene, `Sandbox: ${(step.judged ?? scene).title}`);
      return fill(panel, h("div.row.topline", {}, back, reset, !position.outcome && button("Play on", again(() => delete step.judged), {}, "primary")), step.judged && served(step.judged.report_html));
    }
    const store = text => app.call("POST", "/check", { position, power, text: (texts[power] = text) });
    const desk = await new Desk(app, { power, scene, position, store, powers, pick, extras: () => button("Judge", judge, {}, "primary") }).open(texts[power] ?? "");
    const backs = await Promise.all(Object.entries(texts).filter(([id]) => id !== power).map(([id, text]) => app.call("POST", "/check", { position, power: id, text })));
    if (app.tab !== "sandbox") return;
    Object.assign(desk, { caption: `Sandbox: ${scene.title}`, beneath: backs.map(each => each.overlay) });
    this.desk = desk;
    fill(panel, h("div.row", {}, powerPicker(app, powers, power, pick), back, reset), desk.element,
      h("p.hint", {}, "Only you see this. Give any power's orders and votes; tap another power's unit to switch to it."));
    desk.attach();
  },
};
