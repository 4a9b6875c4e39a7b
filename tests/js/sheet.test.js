import assert from "node:assert/strict";
import test from "node:test";
import { Refusal } from "../../src/raspad/web/static/lib/api.js";
import { Device } from "../../src/raspad/web/static/lib/device.js";
import { Store } from "../../src/raspad/web/static/lib/store.js";
import { Sheet } from "../../src/raspad/web/static/ordering/sheet.js";
import { lostLines } from "../../src/raspad/web/static/ordering/troubles.js";
import { sendUnsent } from "../../src/raspad/web/static/ordering/unsent.js";
import { memoryStorage, settled } from "./storage.js";

const REPLY = { phase: "S1992M", text: "", slots: [], conflicts: [], refused: {} };
const WARSAW = { at: "War", kind: "order" };
const entry = (text) => ({ text, order: text, points: 0 });

/** A sheet whose requests wait until the test answers them. */
async function open(context, storage = memoryStorage()) {
  const requests = [];
  const exchange = (edits) => new Promise((answer, fail) => requests.push({ edits, answer, fail }));
  const sheet = new Sheet(new Store(new Device("game/PO", storage)), {
    name: "orders/PO",
    phase: () => "S1992M",
    exchange,
  });
  const next = async (milliseconds = 0) => {
    await settled();
    context.mock.timers.tick(milliseconds);
    await settled();
    return requests.shift();
  };
  return { sheet, next, first: await next() };
}

async function ready(context, storage) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const opened = await open(context, storage);
  opened.first.answer(REPLY);
  await settled();
  return opened;
}

test("an edit shows at once, and is unsaved until the server answers", async (context) => {
  const { sheet, next } = await ready(context);
  sheet.set("order:War", [entry("A War H")], WARSAW);
  assert.deepEqual(sheet.slots.get("order:War").texts, ["A War H"]);
  const request = await next();
  assert.ok(sheet.hasUnsaved);
  request.answer(REPLY);
  await settled();
  assert.ok(!sheet.hasUnsaved);
});

test("a failed edit is sent again under the same name, before those that followed", async (context) => {
  const { sheet, next } = await ready(context);
  sheet.set("order:War", [entry("A War H")], WARSAW);
  const lost = await next();
  sheet.set("order:War", [entry("A War - Blr")], WARSAW);
  assert.equal(await next(), undefined);
  lost.fail(new Refusal("no answer", 0));
  const { edits } = await next(2000);
  assert.deepEqual(edits[0], lost.edits[0]);
  assert.deepEqual([edits[1].change.was, edits[1].change.now], [["A War H"], ["A War - Blr"]]);
});

test("keys typed in one breath are one edit, and what has been sent is never rewritten", async (context) => {
  const { sheet, next } = await ready(context);
  for (const text of ["A", "A W", "A War"]) sheet.type(text);
  const lost = await next(700);
  lost.fail(new Refusal("no answer", 0));
  await settled();
  sheet.type("A War H");
  const changes = (await next(700)).edits.map(({ change }) => [change.was, change.now]);
  assert.deepEqual(changes, [
    ["", "A War"],
    ["A War", "A War H"],
  ]);
});

test("another page sends what a closed one left on the device", async (context) => {
  const storage = memoryStorage();
  const { sheet } = await ready(context, storage);
  sheet.type("A War H");
  const reloaded = await open(context, storage);
  assert.equal(reloaded.sheet.text, "A War H");
  assert.equal(reloaded.first.edits[0].change.now, "A War H");
});

test("what the server will never take is kept for the player to see, after a reload too", async (context) => {
  const storage = memoryStorage();
  const { sheet, next } = await ready(context, storage);
  sheet.type("A War H");
  (await next(700)).fail(new Refusal("too long", 413));
  await settled();
  const [{ why, mine }] = (await open(context, storage)).sheet.troubles;
  assert.deepEqual([sheet.hasUnsaved, why, mine], [false, "too long", ["A War H"]]);
});

test("keys that were refused together make one trouble, which says what was lost", async (context) => {
  const { sheet, next } = await ready(context);
  let was = "A War H\nA Gda H";
  for (const now of ["A War H\nA Gd", "A War H\nA", "A War H", "A War H\n1: A", "A War H\n1: A Aus H"]) {
    sheet.replace(was, now);
    was = now;
  }
  const { edits, answer } = await next();
  answer({ ...REPLY, refused: Object.fromEntries(edits.map(({ name }) => [name, "too late"])) });
  await settled();
  assert.deepEqual(sheet.troubles.map(lostLines), [["Remove A Gda H", "1: A Aus H"]]);
});

test("a tap is sent as a value, by another page too", async (context) => {
  const storage = memoryStorage();
  const { sheet } = await ready(context, storage);
  sheet.set("vote:Aus", [{ ...entry("A Aus H"), value: { type: "hold", at: "Aus" }, points: 2 }], WARSAW);
  const sent = [];
  const call = async (_method, _route, { path, body }) => {
    if (sent.push([path.power, body.edits[0].change.now]) === 1) throw new Refusal("no answer", 0);
    return REPLY;
  };
  assert.deepEqual(await sendUnsent({ game: "game", call }, "PO", storage), { unsent: 1, notSaved: 0 });
  assert.deepEqual(await sendUnsent({ game: "game", call }, "PO", storage), { unsent: 0, notSaved: 0 });
  assert.deepEqual(await sendUnsent({ game: "game", call }, "PO", storage), { unsent: 0, notSaved: 0 });
  assert.deepEqual(sent, Array(2).fill(["PO", [{ type: "hold", at: "Aus", points: 2 }]]));
});

test("a reply about another phase is not shown", async (context) => {
  const { sheet, next } = await ready(context);
  sheet.reload();
  (await next()).answer({ ...REPLY, phase: "F1992M", text: "A Blr H" });
  await settled();
  assert.equal(sheet.text, "");
});
