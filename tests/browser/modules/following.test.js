import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BEFORE_NEXT_MS,
  BEFORE_NOTHING_MS,
  GRACE_MS,
  Tuner,
} from "../../../client/kibitz_client/browser/channel/tuner.js";
import { rereading } from "../../../client/kibitz_client/browser/lib/rereading.js";

function showing(game) {
  const tuner = new Tuner();
  tuner.name(game, 0);
  assert.ok(tuner.advance(0));
  return tuner;
}

function shownAt(tuner, now) {
  tuner.advance(now);
  return tuner.shown;
}

test("an ending stays for a while, and for longer if nothing follows it", () => {
  for (const [next, ms] of [
    ["b", BEFORE_NEXT_MS],
    [null, BEFORE_NOTHING_MS],
  ]) {
    const tuner = showing("a");
    tuner.name(next, 60_000);
    assert.equal(shownAt(tuner, 60_050), "a");
    tuner.end(60_100);
    tuner.end(61_000);
    assert.equal(shownAt(tuner, 60_099 + ms), "a");
    assert.equal(shownAt(tuner, 60_100 + ms), next);
  }
});

test("a game that has ended isn't shown again while the server still names it", () => {
  const tuner = showing("a");
  tuner.end(0);
  assert.equal(shownAt(tuner, BEFORE_NOTHING_MS), null);
  assert.equal(tuner.advance(2 * BEFORE_NOTHING_MS), false);
});

test("an unfinished game is soon left for another, unless it is being finished", () => {
  const tuner = showing("a");
  tuner.name("b", 9000);
  tuner.hold(10_000);
  tuner.name("c", 11_000);
  assert.equal(shownAt(tuner, 9999 + GRACE_MS), "a");
  assert.equal(shownAt(tuner, 10_000 + GRACE_MS), "c");
  tuner.name("a", 20_000);
  assert.equal(shownAt(tuner, 20_000 + GRACE_MS), "a");
});

test("changes during a read become one more read, even if it failed", async () => {
  let reads = 0;
  const failures = [];
  const read = () => Promise.reject(++reads);
  const reread = rereading(read, 0, (error) => failures.push(error), new AbortController().signal);
  await Promise.all([reread(), reread(), reread()]);
  assert.deepEqual(failures, [1, 2]);
});
