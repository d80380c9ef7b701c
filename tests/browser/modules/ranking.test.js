import assert from "node:assert/strict";
import { test } from "node:test";
import { whatCounts } from "../../../client/kibitz_client/browser/game/progress.js";
import { tieBreak, whyFirst } from "../../../client/kibitz_client/browser/race/ranking.js";

const VARIANT = {
  progress: {
    label: "In order",
    text: "Runs count too.",
    unusual: true,
    counted: { one: "{n} card in order", other: "{n} cards in order" },
  },
};
const got = (progress, moves, reached_ms = 0, more = {}) => ({
  progress,
  moves,
  reached_ms,
  ...more,
});
const won = (elapsed_ms) => got(52, 90, elapsed_ms, { outcome: "won", elapsed_ms });
const race = (rows, kind = "live") => ({
  kind,
  standings: rows.map((row, at) => ({ rank: at + 1, player: { id: at }, outcome: null, ...row })),
});
const ties = (one) => one.standings.map((row) => tieBreak(row, one, one.standings)?.whole ?? "");

test("a tie-break says only as much as it takes", () => {
  const rows = [got(9, 20), got(5, 1), got(5, 8, 1000), got(5, 8, 2010), got(5, 8, 2090)];
  assert.deepEqual(ties(race(rows)), [
    "",
    "1 move",
    "8 moves, at 0:01.0",
    "8 moves, at 0:02.010",
    "8 moves, at 0:02.090",
  ]);
  const level = race(rows);
  assert.equal(tieBreak(level.standings[2], level, level.standings).stacked, "8 moves,\nat 0:01.0");
  assert.deepEqual(ties(race([won(61_005), won(61_050), won(70_000)])), [
    "1:01.005",
    "1:01.050",
    "",
  ]);
});

test("nothing is broken by a shared rank, by somebody who made no move, or in a duel", () => {
  assert.deepEqual(ties(race([got(5, 8), got(5, 8, 0, { rank: 1 })])), ["", ""]);
  assert.deepEqual(ties(race([got(0, 3), got(0, 0)])), ["", ""]);
  assert.deepEqual(ties(race([got(5, 3), got(5, 8)], "duel")), ["", ""]);
});

test("first place is explained unless it was won", () => {
  const why = (...rows) => whyFirst(race(rows), VARIANT);
  assert.equal(why(got(9, 20), got(5, 1)), "First place goes to 9 cards in order, against 5.");
  assert.match(why(got(5, 3), got(5, 8)), /fewer moves decide: 3 against 8/);
  assert.match(why(got(5, 8, 1000), got(5, 8, 2000)), /sooner decides: 0:01.0 against 0:02.0/);
  assert.match(why(got(5, 8), got(5, 8, 0, { rank: 1 })), /is shared/);
  assert.equal(why(won(1000), got(5, 1)), "");
});

test("the figure is explained unless it is the cards home", () => {
  assert.equal(whatCounts(VARIANT), "In order: Runs count too.");
  assert.equal(whatCounts({ progress: { label: "Home", text: "The cards home." } }), "");
});
