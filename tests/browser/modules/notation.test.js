import assert from "node:assert/strict";
import { test } from "node:test";
import {
  moveName,
  pileName,
  readMove,
  writeMove,
} from "../../../client/kibitz_client/browser/game/notation.js";
import { phrase } from "../../../client/kibitz_client/browser/game/phrase.js";
import { layout, piles } from "./layout.js";

test("a move is read back as it was written", () => {
  assert.deepEqual(readMove(writeMove("t10", "t2", 12)), {
    move: "t10-t2x12",
    from: "t10",
    to: "t2",
    size: 12,
  });
  assert.equal(writeMove("waste", "f1", 1), "waste-f1");
  assert.equal(readMove("waste-f1").size, 1);
  assert.equal(readMove("draw"), null);
});

test("moves and piles are named for a screen reader", () => {
  assert.equal(
    moveName("t1-t2x2", piles, layout),
    "9 of spades and 1 more from Column 1 to Column 2",
  );
  assert.equal(moveName("draw", piles, layout), "Draw");
  assert.equal(
    pileName(layout.piles[3], piles.t1, "locked"),
    "Column 1, locked: 1 face-down card, 9 of spades, 8 of hearts",
  );
  assert.equal(pileName(layout.piles[2], [], ""), "Foundation 1: empty");
});

test("a short phrase gives a card's pile only if it has a copy in view", () => {
  assert.equal(phrase("t1-t2x2", piles, layout), "9♠ on 10♦");
  assert.equal(phrase("waste-f1", piles, layout), "A♥ home");
  assert.equal(phrase("waste-f1", { ...piles, t2: ["AH"] }, layout), "A♥ (Waste) home");
});

test("a short phrase tells home by a pile's role and mark, in any language", () => {
  const marked = (mark) => ({
    piles: layout.piles.map((one) => (one.id === "f1" ? { ...one, label: "Reihe 1", mark } : one)),
  });
  assert.equal(phrase("waste-f1", piles, marked("♥")), "A♥ home");
  assert.equal(phrase("waste-f1", piles, marked("A")), "A♥ to Reihe 1");
});
