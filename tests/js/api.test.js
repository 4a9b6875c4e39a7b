import assert from "node:assert/strict";
import { test } from "node:test";
import { Api } from "../../src/raspad/web/static/lib/api.js";

const [EXTEND, PAUSE, RESUME, FORECAST] = ["extend", "pause", "resume", "forecast"].map((name) => `/gm/${name}`);
const lost = () => Promise.reject(new TypeError("no line"));
const done = async () => new Response(null, { status: 204, headers: { "Raspad-Receipt": "new" } });
const answered = async () => Response.json({});
const refused = (status) => async () => Response.json({ detail: "no" }, { status });

/** Gives a function that sends a request, lets it meet this fate, and returns the key that it had. */
function sender(context) {
  const api = new Api(context.name, "game");
  return async (route, fate, body) => {
    const { mock } = context.mock.method(globalThis, "fetch", fate);
    await api.call("post", route, { body }).catch(() => null);
    return mock.calls[0].arguments[1].headers["Idempotency-Key"];
  };
}

test("a command keeps its key until it is answered, whatever the page asks meanwhile", async (context) => {
  const send = sender(context);
  const key = await send(EXTEND, lost);
  await send(FORECAST, answered);
  await send("/api/games/{id}/log/seen", done);
  for (const fate of [refused(504), refused(429), done]) assert.equal(await send(EXTEND, fate), key);
  assert.notEqual(await send(EXTEND, done), key);
});

test("a refusal is an answer", async (context) => {
  const send = sender(context);
  assert.notEqual(await send(EXTEND, refused(409)), await send(EXTEND, done));
});

test("a command that follows its opposite is a new one", async (context) => {
  const send = sender(context);
  const pause = await send(PAUSE, lost);
  await send(RESUME, done);
  assert.notEqual(await send(PAUSE, done), pause);
  const ready = await send("/ready", lost, { ready: true });
  await send("/ready", lost, { ready: false });
  assert.notEqual(await send("/ready", done, { ready: true }), ready);
});

test("the same command an hour later is a new one", async (context) => {
  const send = sender(context);
  const key = await send(EXTEND, lost);
  const later = Date.now() + 3_600_000;
  context.mock.method(Date, "now", () => later);
  assert.notEqual(await send(EXTEND, done), key);
});
