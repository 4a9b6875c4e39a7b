// What a browser stored in format 1 still opens whole, and is sent in the order in which it was made.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Device } from "../../src/raspad/web/static/lib/device.js";
import { Store } from "../../src/raspad/web/static/lib/store.js";
import { Sheet } from "../../src/raspad/web/static/ordering/sheet.js";
import { UnsentMessages } from "../../src/raspad/web/static/panels/press/unsent.js";
import { memoryStorage } from "./storage.js";

const SAMPLE = JSON.parse(readFileSync(new URL("../samples/browser-storage-1.json", import.meta.url), "utf8"));

function sampleStore() {
  const storage = memoryStorage();
  for (const [key, value] of Object.entries(SAMPLE)) storage.setItem(key, JSON.stringify(value));
  return new Store(new Device("0123456789abcdef/PO", storage));
}

test("stored edits are shown and sent, and a refused one is still reported", async () => {
  const [store, sent] = [sampleStore(), []];
  const exchange = async (edits) => {
    sent.push(...edits.map((edit) => edit.change));
    return { phase: "S1992M", text: "", slots: [], conflicts: [], refused: {} };
  };
  const sheet = new Sheet(store, { name: "orders/PO", phase: () => "S1992M", exchange });
  assert.deepEqual(sheet.slots.get("order:War").route, ["War", "Blr"]);
  await sheet.send();
  assert.deepEqual(sent, [
    { kind: "set", slot: "order:War", was: [], now: ["A War - Blr"], points: 0 },
    { kind: "take", text: "F Gda H" },
    { kind: "retype", was: "", now: "A War - Blr\nF Gda - BAL" },
  ]);
  assert.deepEqual(
    sheet.troubles.map(({ why, mine }) => [why, mine]),
    [["too long", ["A Kra H"]]],
  );
  assert.deepEqual(store.device.names("edit/"), []);
});

test("stored messages are sent under their own keys, and a refused one is kept", async () => {
  const [store, sent] = [sampleStore(), []];
  const [refusedKey, ...keys] = store.device
    .names("press/outbox/")
    .map((name) => name.split("/")[2])
    .sort();
  const api = { call: async (_method, _route, { body }) => sent.push(JSON.parse(JSON.stringify(body))) };
  const unsent = new UnsentMessages({ store, api }, { onSent: async () => {} });
  await unsent.send();
  assert.deepEqual(sent, [
    { key: keys[0], to: ["UK"], text: "Shall we?", phase: "S1992M", proposal: { PO: "A War H" }, empty: ["Blr"] },
    { key: keys[1], to: ["UK"], text: "Yes.", answer: { to: 7, yes: true } },
  ]);
  assert.deepEqual(
    unsent.letters.map(({ text, refusal }) => [text, refusal]),
    [["A very long letter", "too long"]],
  );
  assert.deepEqual(store.device.names("press/outbox/"), [`press/outbox/${refusedKey}`]);
});
