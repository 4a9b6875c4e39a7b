import assert from "node:assert/strict";
import test from "node:test";
import { Answers } from "../../src/raspad/web/static/lib/answers.js";
import { Refusal } from "../../src/raspad/web/static/lib/api.js";
import { Device } from "../../src/raspad/web/static/lib/device.js";
import { Store } from "../../src/raspad/web/static/lib/store.js";
import { memoryStorage, settled } from "./storage.js";

const newStore = (storage = memoryStorage(), seat = "game/PO") => new Store(new Device(seat, storage));

test("all the changes of one event draw the page once", async () => {
  const store = newStore();
  const part = store.part("counts", { one: 0, other: 0 });
  const drawn = [];
  store.subscribe(() => drawn.push(part.value));
  part.set({ one: 1 });
  part.set({ other: 2 });
  await settled();
  assert.deepEqual(drawn, [{ one: 1, other: 2 }]);
});

test("a kept part outlasts a reload, for its own seat alone", () => {
  const storage = memoryStorage();
  const draft = (seat) => newStore(storage, seat).part("draft", { text: "" }, { kept: true });
  draft("game/PO").set({ text: "Peace?" });
  assert.equal(draft("game/PO").value.text, "Peace?");
  assert.equal(draft("game/UK").value.text, "");
});

test("a full device loses nothing from the open page, and says that it is full", () => {
  const storage = memoryStorage();
  storage.setItem = () => {
    throw new Error("quota");
  };
  const store = newStore(storage);
  const draft = store.part("draft", { text: "" }, { kept: true });
  draft.set({ text: "Peace?" });
  assert.equal(draft.value.text, "Peace?");
  assert.ok(store.device.isFull);
});

test("an answer is asked for once, and stands until that of the next version comes", async () => {
  const answers = new Answers(newStore());
  let asked = 0;
  const get = (version) => answers.get(["log"], async () => ++asked, version).value;
  assert.deepEqual([get(1), get(1)], [undefined, undefined]);
  await settled();
  assert.deepEqual([get(1), get(2)], [1, 1]);
  await settled();
  assert.deepEqual([get(2), asked], [2, 2]);
});

test("a lasting refusal is shown and not asked for again", async () => {
  const answers = new Answers(newStore());
  let asked = 0;
  const load = async () => {
    asked += 1;
    throw new Refusal("no such phase", 404);
  };
  answers.get(["phase"], load);
  await settled();
  assert.equal(answers.get(["phase"], load).fault, "no such phase");
  assert.equal(asked, 1);
});
