import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrange,
  overlap,
  stockOnTheRight,
} from "../../../client/kibitz_client/browser/board/geometry.js";
import { match } from "../../../client/kibitz_client/browser/board/match.js";
import { layout, piles } from "./layout.js";

test("a long column is squeezed into the room that there is", () => {
  const t1 = [...Array(6).fill("??"), ...[..."KQJT98765432A"].map((rank) => `${rank}S`)];
  const { boxes } = arrange(layout, { ...piles, t1 }, { width: 360, height: 480, captioned: true });
  const tops = boxes.t1.cards.map(({ y }) => y);
  assert.ok(tops.slice(1).every((y, n) => y > tops[n]));
  assert.ok(boxes.t1.y + boxes.t1.height <= 480);
});

test("large indices are automatic on cards that are small beside the text", () => {
  const design = (width, deck, rem) =>
    arrange(layout, piles, { width, height: 700, captioned: true, rem }, deck).design;
  assert.deepEqual(
    [design(200, "auto"), design(500, "auto"), design(500, "auto", 32)],
    ["large", "full", "large"],
  );
  assert.deepEqual([design(200, "standard"), design(500, "large")], ["compact", "large"]);
});

test("moving the stock to the right mirrors only its row", () => {
  assert.deepEqual(
    stockOnTheRight(layout).piles.map(({ column }) => column),
    [3, 2, 0, 0, 1],
  );
});

test("boxes overlap by the area that they share", () => {
  const box = (x, y) => ({ x, y, width: 10, height: 10 });
  assert.equal(overlap(box(0, 0), box(5, 8)), 10);
  assert.equal(overlap(box(0, 0), box(20, 20)), 0);
});

test("a card that moves or turns up is the same card afterwards", () => {
  const [down, nine, ten] = ["??", "9S", "TD"].map((name) => ({ name }));
  const { after, gone } = match(
    { t1: [down, nine], t2: [ten] },
    { t1: ["KC"], t2: ["TD", "9S"] },
    assert.fail,
  );
  assert.equal(after.t1[0], down);
  assert.equal(after.t2[1], nine);
  assert.deepEqual(gone, []);
});
