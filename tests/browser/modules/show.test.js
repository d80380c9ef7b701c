import assert from "node:assert/strict";
import { test } from "node:test";
import { lineUp, readPicks } from "../../../client/kibitz_client/browser/show/picks.js";
import {
  isWorthStaying,
  keyOf,
  programmes,
} from "../../../client/kibitz_client/browser/show/programmes.js";
import { liveTime, Run } from "../../../client/kibitz_client/browser/show/run.js";
import {
  gapOpening,
  gapsAt,
  momentsOf,
  parting,
} from "../../../client/kibitz_client/browser/show/story.js";
import { commentOn } from "../../../client/kibitz_client/browser/show/words.js";

const player = (name) => ({ id: name, name, bot: false });

/** `gains` is from seconds to progress. A game with an outcome ends at `end`, or at its last gain. */
function run(name, gains, outcome = null, end = Math.max(...Object.keys(gains))) {
  const made = new Run({ player: player(name) });
  const progress = Object.entries({ 0: 0, ...gains }).map(([seconds, progress]) => ({
    elapsed_ms: 1000 * seconds,
    progress,
  }));
  made.load({ progress, outcome, elapsed_ms: outcome && 1000 * end });
  return made;
}

/** Give a run the deal, and then these moves, by their seconds. One that ends in ! is a dead end. */
function withMoves(made, moves) {
  [[0, undefined], ...Object.entries(moves)].forEach(([seconds, move], index) => {
    const game = { ...made.result, elapsed_ms: null, seq: index + 1, moves: index, started_at: 0 };
    made.addStep({ ...game, stuck: move?.endsWith("!") }, { at: 1000 * seconds, move }, 0);
  });
  return made;
}

const said = (moment) =>
  `${moment.elapsed_ms / 1000} ${commentOn(moment)}`
    .replace(/[\u2068\u2069]/g, "")
    .replaceAll("\u00a0", " ");
const gaps = (runs, seconds) =>
  [...gapsAt(runs, 1000 * seconds)].map(([one, gap]) => `${one.standing.player.name} ${gap}`);

test("the gap is the time since the leader went past, and ends as the gap between the wins", () => {
  const runs = [
    run("Bo", { 5: 1, 50: 2, 70: 3 }, "won"),
    run("Ada", { 10: 1, 20: 2, 60: 3 }, "won"),
  ];
  assert.deepEqual(gaps(runs, 7), ["Bo null", "Ada 2000"]);
  assert.deepEqual(gaps(runs, 10), ["Bo null", "Ada null"]);
  assert.deepEqual(gaps(runs, 45), ["Ada null", "Bo 25000"]);
  assert.deepEqual(gaps(runs, 69), ["Ada null", "Bo 9000"]);
  assert.deepEqual(gaps(runs, 99), ["Ada null", "Bo 10000"]);
  assert.deepEqual(momentsOf(runs, true).map(said), [
    "5 Bo takes the lead.",
    "20 Ada takes the lead from Bo.",
    "20 The gap opens: Bo loses 30.0 s to Ada here.",
    "60 Ada finishes in 1:00.0.",
    "70 Bo finishes in 1:10.0, 10.0 s after Ada.",
  ]);
});

test("progress that was undone counts from when it was regained", () => {
  assert.deepEqual(gaps([run("Ada", { 10: 1, 20: 0, 30: 1 }), run("Bo", {})], 34), [
    "Ada null",
    "Bo 4000",
  ]);
});

test("the gap may open where somebody stops for good, and never between equals", () => {
  const ada = run("Ada", { 10: 1, 20: 2, 90: 3 }, "won");
  assert.equal(
    said(gapOpening([run("Bo", { 11: 1 }, "resigned", 30), ada])),
    "20 The gap opens: Ada pulls away, and Bo gets no further.",
  );
  assert.equal(gapOpening([ada, run("Bo", { 10: 1, 20: 2, 90: 3 }, "won")]), null);
  assert.equal(gapOpening([ada]), null);
});

test("lines part once two different moves have been played, and a dead end is told once", () => {
  const ada = withMoves(run("Ada", {}), { 1: "a", 2: "b", 3: "c" });
  const bo = withMoves(run("Bo", {}), { 4: "a", 5: "b", 9: "d!", 12: "draw!" });
  const cy = withMoves(run("Cy", {}), { 1: "a" });
  assert.equal(parting([ada, cy]), null);
  assert.deepEqual(momentsOf([cy, bo, ada], true).map(said), [
    "9 The lines part at move 3.",
    "9 Bo is at a dead end: no moves remain.",
  ]);
});

test("on their own clocks, a finished run is shown only as far as the one in play has got", () => {
  const [opener, taker] = [run("Ada", { 10: 1, 60: 3 }, "won"), run("Bo", { 5: 1 })];
  taker.startedAt = 500_000;
  const ms = liveTime([opener, taker], true, 530_000);
  assert.equal(ms, 30_000);
  assert.deepEqual([opener.at(ms).progress, opener.at(ms).result], [1, null]);
  assert.equal(liveTime([opener, taker], false, 530_000), 60_000);
});

test("a live run follows its cards where they say more than its standing", () => {
  const live = withMoves(run("Ada", {}), {});
  const see = (standing, home, seconds) => {
    live.standing = { outcome: null, ...standing };
    const game = { seq: live.steps.length + 1, home, started_at: 0 };
    live.addStep(game, { at: 1000 * seconds }, 0);
    live.catchUp(1000 * seconds);
    return Object.values(live.points.at(-1));
  };
  assert.deepEqual(see({ progress: 0, home: 0 }, 2, 5), [5000, 2]);
  assert.deepEqual(see({ progress: 9, home: 2, reached_ms: 7000 }, 2, 8), [7000, 9]);
  assert.deepEqual(see({ progress: 8, home: 2, reached_ms: 6000 }, 2, 9), [9000, 8]);
  live.addStep({ seq: 2, home: 0, started_at: 0 }, undefined, 10_000);
  assert.equal(live.steps.length, 2);
});

test("the leaders keep their places until somebody else gets into the first two", () => {
  const field = (names) =>
    [...names].map((name, at) => ({ player: player(name), rank: at + 1, game: name, moves: 1 }));
  function shown(names, { state = "running", you = "", picked = "", before = "" }) {
    const all = field(names);
    const of = (some) => [...some].map((name) => all.find(({ game }) => game === name));
    const view = { race: { state, standings: all.slice(0, 6) }, you: of(you)[0] ?? null };
    return lineUp(view, of(picked), of(before))
      .map(({ game }) => game)
      .join("");
  }
  assert.equal(shown("abcdefg", {}), "abcd");
  assert.equal(shown("dbeacfg", { before: "abcd" }), "abcd");
  assert.equal(shown("edabcfg", { before: "abcd" }), "abed");
  assert.equal(shown("abcdefg", { state: "finished", you: "g" }), "abcg");
  assert.equal(shown("abcdefg", { picked: "gc" }), "gc");
  assert.equal(shown("abcdefg", { picked: "a" }), "ab");
  assert.equal(shown("", { state: "finished" }), "");
  assert.deepEqual(readPicks("a,a,,b&limit=1,c,d,e,f"), ["a", "c", "d", "e"]);
});

test("TV ranks a close race, a person, a replay and a bot, and leaves only for a better kind", () => {
  const game = (id, bot, race = null) => ({ id, race, present: true, player: { bot } });
  const lobby = (featured_race, ...games) => ({ games, featured: null, featured_race });
  const keys = (listing, ...done) => programmes(listing, ["old"], new Set(done)).map(keyOf);
  const busy = lobby("r", game("bot", true), game("ada", false), game("bo", false, "r"));
  const quiet = lobby(null, game("bot", true));
  assert.deepEqual(keys(busy), ["race r", "game ada", "game bo", "game bot"]);
  assert.deepEqual(keys(quiet), ["replay old", "game bot"]);
  assert.deepEqual(keys(quiet, "replay old"), ["game bot"]);
  assert.equal(keys(lobby("r", game("bot", true, "r"), game("ada", false)))[0], "game ada");

  const offered = (listing) => programmes(listing, ["old"], new Set());
  const [[race, ada], [replay, bot]] = [offered(busy), offered(quiet)];
  function stays(programme, listing, more) {
    const viewing = { programme, chosen: false, heardAt: 99_000, endedAt: null, ...more };
    return isWorthStaying(viewing, offered(listing), listing, 100_000);
  }
  assert.ok(!stays(ada, busy) && stays(ada, busy, { chosen: true }));
  assert.ok(!stays(bot, quiet) && stays(replay, quiet, { heardAt: 0 }));
  assert.ok(!stays(replay, busy, { chosen: true }));
  assert.ok(stays(race, lobby(null, game("ada", false))));
  assert.ok(!stays(race, lobby(null, game("ada", false)), { heardAt: 0 }));
  assert.ok(stays(race, lobby(null, game("bo", false, "r")), { heardAt: 0 }));
  assert.ok(stays(race, quiet, { endedAt: 99_000 }) && !stays(race, quiet, { endedAt: 0 }));
});
