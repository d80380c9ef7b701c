import assert from "node:assert/strict";
import { test } from "node:test";
import { compared, middleRows } from "../../../client/kibitz_client/browser/review/field.js";
import { duration } from "../../../client/kibitz_client/browser/review/time-words.js";

/** Whom the entrant at an index is compared with, when only the first `moved` made a move. */
function field(total, own, moved = total, state = "finished") {
  const all = Array.from({ length: total }, (_, at) => ({ game: `g${at}`, moves: +(at < moved) }));
  const { offset, limit } = middleRows(total);
  const top = { race: { state, standings: all.slice(0, 1) }, total, theirs: all[own] ?? null };
  return compared(top, total > 1 ? all.slice(offset, offset + limit) : []).map(
    ({ standing, role }) => `${standing.game} ${role}`.trim(),
  );
}

test("an entrant is compared with the winner and the median, and never with themselves", () => {
  assert.deepEqual(field(1001, 7), ["g7", "g0 Winner", "g500 Median"]);
  assert.deepEqual(field(5, 0), ["g0 Winner", "g2 Median"]);
  assert.deepEqual(field(5, 2, 5, "running"), ["g2 Median", "g0 Leader"]);
  assert.deepEqual(field(2, 0), ["g0 Winner", "g1 Second"]);
  assert.deepEqual(field(1, 0), ["g0 Winner"]);
});

test("those who made no move are passed over", () => {
  assert.deepEqual(field(9, 1, 3), ["g1", "g0 Winner", "g2 Median"]);
  assert.deepEqual(field(9, 0, 1), ["g0 Winner"]);
  assert.deepEqual(field(3, 1, 0), ["g1"]);
});

test("a disqualified entrant has no column", () => {
  assert.deepEqual(field(3, -1), ["g0 Winner", "g1 Median"]);
});

test("a duration is never rounded up", () => {
  assert.deepEqual([0, 990, 59_999, 60_000].map(duration), ["0 s", "0.9 s", "59 s", "1:00"]);
});
