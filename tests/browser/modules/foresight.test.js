import assert from "node:assert/strict";
import { test } from "node:test";
import { alike, foresee, sameCards } from "../../../client/kibitz_client/browser/game/foresight.js";
import { guess, objectionTo } from "../../../client/kibitz_client/browser/game/guess.js";
import { longestRun, sizeMeant } from "../../../client/kibitz_client/browser/game/runs.js";
import { layout, piles } from "./layout.js";

const game = {
  seq: 5,
  redo: [],
  piles,
  legal: ["draw", "t1-t2x2", "waste-f1"],
  forced: [],
  locked: [],
};
const move = (move) => ({ type: "move", move });

test("waiting moves are shown, and an undo takes the last one back", () => {
  const actions = [move("t1-t2x2"), move("waste-f1"), { type: "undo" }];
  const seen = foresee(game, [], actions, layout);
  assert.deepEqual(seen.piles, { ...piles, t1: ["??"], t2: ["TD", "9S", "8H"] });
  assert.equal(seen.history.length, 1);
  assert.equal(seen.unshown, undefined);
});

test("an undo to a position that this page never saw can't be shown", () => {
  const undo = { type: "undo", seq: 5 };
  assert.equal(foresee(game, [], [undo], layout).unshown, undo);
});

test("an undone move can be redone, until another move is made", () => {
  const undo = { type: "undo" };
  const future = (actions) =>
    foresee({ ...game, redo: ["draw"] }, [], actions, layout).future.map((one) => one.move);
  assert.deepEqual(future([]), ["draw"]);
  assert.deepEqual(future([move("draw")]), []);
  assert.deepEqual(future([move("draw"), move("t1-t2x2"), undo, undo]), ["draw", "t1-t2x2"]);
  assert.deepEqual(future([move("t1-t2x2"), undo]), ["t1-t2x2"]);
  assert.deepEqual(future([undo]), [undefined, "draw"]);
  assert.deepEqual(future([{ ...undo, undoes: "waste-f1" }, move("waste-f1")]), ["draw"]);
  assert.deepEqual(future([{ ...undo, undoes: "waste-f1", seq: 7 }]), ["waste-f1"]);
});

test("a drawn card stays face down, and an empty stock takes the waste back", () => {
  assert.deepEqual(guess(piles, "draw", layout).waste, ["AH", "??"]);
  assert.deepEqual(guess({ ...piles, stock: [] }, "draw", layout), {
    ...piles,
    stock: ["??"],
    waste: [],
  });
});

test("a face-down card may be any card, but a pile's length must match", () => {
  assert.ok(alike(piles, { ...piles, t1: ["KC", "9S", "8H"] }));
  assert.ok(!alike(piles, { ...piles, t1: ["9S", "8H"] }));
});

test("a move made on a guess needs only its own cards to be in place", () => {
  const action = { ...move("t1-t2x2"), on: piles };
  assert.ok(!sameCards(action, { ...piles, waste: [] }));
  assert.ok(sameCards({ ...action, follows: "a" }, { ...piles, waste: [] }));
  assert.ok(!sameCards({ ...action, follows: "a" }, { ...piles, t2: ["TH"] }));
});

test("offline, a move is refused only if it was illegal before or needs an unseen card", () => {
  const drawn = guess(piles, "draw", layout);
  assert.equal(objectionTo(game, drawn, "t1-t2x2", layout), null);
  assert.equal(objectionTo(game, drawn, "t1-t2", layout), "illegal");
  assert.equal(objectionTo(game, drawn, "waste-t2", layout), "unseen");
});

test("offline, ranks suggest how many cards are meant", () => {
  assert.equal(longestRun(layout, piles, "t1"), 2);
  assert.equal(longestRun(layout, piles, "stock"), 0);
  assert.equal(sizeMeant(layout, piles, "t1", "t2"), 2);
  assert.equal(sizeMeant(layout, { ...piles, t2: ["9C"] }, "t1", "t2"), 1);
});
