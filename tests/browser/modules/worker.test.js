import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = new URL("../../../client/kibitz_client/browser/offline/worker.js", import.meta.url);
const origin = "https://cards.example";
const OFFLINE = { page: "offline", headers: {}, files: ["/static/1/a.js"], addresses: "^/tv$" };

/** A worker whose network is `fetch`, and whose timers run only when the test says. */
function start(fetch) {
  const [listeners, timers] = [{}, []];
  runInNewContext(readFileSync(SOURCE, "utf8"), {
    ...{ OFFLINE, URL, Response, fetch, location: { origin } },
    self: { addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }) },
    setTimeout: (run, ms) => timers.push({ run, ms }),
    clearTimeout() {},
  });
  /** Gives undefined if the worker leaves the event to the browser. */
  function tell(type, request) {
    let answer;
    const take = (given) => {
      answer = given;
    };
    listeners[type]({ request, respondWith: take, waitUntil: take });
    return answer;
  }
  const ask = (path, more) =>
    tell("fetch", { url: new URL(path, origin).href, method: "GET", mode: "navigate", ...more });
  return { tell, ask, timers };
}

test("the offline page stands in only for no answer, or for a gateway's error", async () => {
  const shown = async (fetch) => (await start(fetch).ask("/tv?x")).text();
  assert.equal(await shown(() => Promise.reject(new TypeError())), "offline");
  for (const status of [200, 404, 429, 502, 503, 504]) {
    const words = await shown(async () => new Response("theirs", { status }));
    assert.equal(words, [502, 504].includes(status) ? "offline" : "theirs");
  }
});

test("a page that hangs is given longer each time, until one arrives", async () => {
  let answer = new Promise(() => {});
  const { ask, timers } = start(() => answer);
  for (let tries = 0; tries < 5; tries++) {
    const response = ask("/tv");
    timers.at(-1).run();
    assert.equal(await (await response).text(), "offline");
  }
  answer = Promise.resolve(new Response("theirs"));
  await ask("/tv");
  await ask("/tv");
  assert.deepEqual(
    timers.map(({ ms }) => ms / 1000),
    [10, 20, 40, 80, 80, 80, 10],
  );
});

test("downloads, the API and the client's own files are left to the browser", () => {
  const { ask } = start(assert.fail);
  assert.equal(ask("/api/races/r/standings.csv"), undefined);
  assert.equal(ask("/tv", { method: "POST" }), undefined);
  for (const path of ["/tv", "/api/site", "/static/2/a.js", "https://other.example/static/1/a.js"])
    assert.equal(ask(path, { mode: "cors" }), undefined);
});

test("a file from a server of another edition isn't kept", async () => {
  const { tell } = start(
    async () => new Response("", { headers: { "Cache-Control": "no-cache" } }),
  );
  await assert.rejects(tell("install"), /doesn't have \/static\/1\/a.js/);
});
