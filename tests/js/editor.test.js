import assert from "node:assert/strict";
import test from "node:test";
import { toFrame, toPicture, zoomed } from "../../src/raspad/draw/replay/shared/viewport.js";
import { nextIn } from "../../src/raspad/web/static/editor/board.js";
import { allowed, around, distanceToLine, isWithin } from "../../src/raspad/web/static/editor/geometry.js";
import { codeFor } from "../../src/raspad/web/static/editor/province_forms.js";
import { Session } from "../../src/raspad/web/static/editor/session.js";
import { Refusal } from "../../src/raspad/web/static/lib/api.js";
import { Device } from "../../src/raspad/web/static/lib/device.js";
import { Store } from "../../src/raspad/web/static/lib/store.js";
import { memoryStorage } from "./storage.js";

const FRAME = { width: 800, height: 600 };
const PICTURE = { width: 2000, height: 1000 };
const CLEAR = { kind: "clear_points" };

/** A session, and a folder that counts its changes. `folder.mishap` befalls the next command. */
async function sitting() {
  const folder = { revision: 0, done: [], mishap: null };
  const reply = () => ({ revision: `${folder.revision}`, provinces: [], powers: [], borders: [] });
  async function call(method, _, request) {
    if (method === "get") return reply();
    const { mishap } = folder;
    folder.mishap = null;
    if (mishap instanceof Refusal) throw mishap;
    if (request.body.revision !== `${folder.revision}`) throw new Refusal("changed meanwhile", 412);
    folder.revision += 1;
    folder.done.push(request.body.command);
    if (mishap === "reply lost") throw new Refusal("the server cannot be reached", 0);
    return reply();
  }
  const session = new Session(new Store(new Device("editor", memoryStorage())), { call });
  await session.refresh();
  return { folder, session };
}

test("quick changes go in order, and none is called saved until all are", async () => {
  const { folder, session } = await sitting();
  assert.equal(session.status, "");
  const [first, second] = [session.send(CLEAR), session.send((board) => ({ saw: board.reply.revision }))];
  await first;
  assert.equal(session.status, "Saving…");
  await second;
  assert.equal(session.status, "Saved");
  assert.deepEqual(folder.done, [CLEAR, { saw: "1" }]);
});

test("changes that were meant for the board before a hand changed it are all dropped", async () => {
  const { folder, session } = await sitting();
  folder.revision = 7;
  const outcomes = await Promise.allSettled([session.send(CLEAR), session.send(CLEAR)]);
  assert.deepEqual(
    outcomes.map(({ reason }) => reason?.status),
    [412, 412],
  );
  assert.deepEqual([folder.done, session.status, session.board.reply.revision], [[], "Not saved", "7"]);
  await session.send(CLEAR);
  assert.equal(session.status, "Saved");
});

for (const [what, mishap, status] of [
  ["a full disk", new Refusal("no room", 507), "Not saved"],
  ["a lost reply", "reply lost", ""],
  ["a question about a stated border", new Refusal("the rulebook states it", 428), "Saved"],
]) {
  test(`after ${what} the page says "${status}"`, async () => {
    const { folder, session } = await sitting();
    await session.send(CLEAR);
    folder.mishap = mishap;
    await assert.rejects(session.send(CLEAR), Refusal);
    assert.equal(session.status, status);
    assert.equal(session.board.reply.revision, `${folder.revision}`);
  });
}

test("zooming keeps the spot under the mouse still", () => {
  const before = { x: 900, y: 400, scale: 0.5 };
  const still = toPicture({ x: 100, y: 500 }, before, FRAME);
  assert.deepEqual(toFrame(still, zoomed(before, 2, still), FRAME), { x: 100, y: 500 });
});

test("a province is centred with every neighbour in view, even at the picture's corner", () => {
  const centre = { x: 0, y: 0 };
  const others = [centre, { x: 900, y: 0 }, { x: 0, y: 500 }];
  const outlook = allowed(around(centre, others, FRAME, 3), PICTURE, FRAME);
  assert.deepEqual(toFrame(centre, outlook, FRAME), { x: 400, y: 300 });
  for (const spot of others) assert.ok(isWithin(toFrame(spot, outlook, FRAME), FRAME, 20));
});

test("the picture cannot be panned or zoomed out of sight", () => {
  const { x, y, scale } = allowed({ x: -5000, y: 5000, scale: 0 }, PICTURE, FRAME);
  assert.deepEqual([x, y], [0, 1000]);
  assert.ok(scale * PICTURE.width > FRAME.width / 2);
});

test("a line ends at its ends", () => {
  const ends = [
    { x: 0, y: 0 },
    { x: 10, y: 0 },
  ];
  assert.equal(distanceToLine({ x: 5, y: 2 }, ...ends), 2);
  assert.equal(distanceToLine({ x: 13, y: 4 }, ...ends), 5);
});

test("what was skipped comes round again", () => {
  const order = ["Arm", "Bal", "Cas"];
  const next = (current, wanted) => nextIn(order, current, (id) => wanted.includes(id));
  assert.deepEqual([next("", order), next("Bal", order), next("Bal", ["Arm"])], ["Arm", "Cas", "Arm"]);
  assert.equal(next("Bal", []), "");
});

test("a suggested code is free, and of plain letters", () => {
  assert.equal(codeFor("North Sea", ["NOR"]), "Not");
  assert.equal(codeFor("île de France", []), "Ile");
  assert.equal(codeFor("Київ", []), "");
});
