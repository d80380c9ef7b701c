import assert from "node:assert/strict";
import { test } from "node:test";
import { guess } from "../../../client/kibitz_client/browser/game/guess.js";
import {
  differenceWords,
  legalWords,
  moveWords,
  undoWords,
} from "../../../client/kibitz_client/browser/game/narration.js";
import { RaceNews } from "../../../client/kibitz_client/browser/game/race-news.js";
import { advice } from "../../../client/kibitz_client/browser/table/advice.js";
import { layout, piles } from "./layout.js";

const shown = (changes, more) => ({
  piles: { ...piles, ...changes },
  locked: [],
  notes: {},
  ...more,
});
/** The words for a move, and for taking it back. */
const both = (move, before, after, on = layout) => [
  moveWords(move, before, after, on),
  undoWords(move, after, before, on),
];

test("a card that turns up is named, even if a copy of it is in view", () => {
  assert.deepEqual(both("t1-t2x2", shown(), shown({ t1: ["AH"], t2: ["TD", "9S", "8H"] })), [
    "9 of spades and 1 more from Column 1 to Column 2. Ace of hearts turned up.",
    "Move taken back. Ace of hearts is face down again on Column 1. 9 of spades and 1 more from Column 2 to Column 1. Top of Column 2: 10 of diamonds.",
  ]);
});

test("the waste is uncovered, drawn to and turned over", () => {
  const full = shown({ stock: [], waste: ["2C", "KD", "AH"] });
  assert.deepEqual(both("waste-f1", full, shown({ stock: [], waste: ["2C", "KD"], f1: ["AH"] })), [
    "Ace of hearts from Waste to Foundation 1. Top of Waste: king of diamonds.",
    "Move taken back. Ace of hearts from Foundation 1 to Waste. King of diamonds is covered again. Foundation 1 is empty.",
  ]);
  assert.deepEqual(both("draw", shown({ waste: ["2C"] }), full), [
    "Drew king of diamonds and ace of hearts, the last on top. Stock is empty.",
    "Move taken back. 2 cards went back from Waste to Stock. Top of Waste: 2 of clubs.",
  ]);
  assert.deepEqual(both("draw", full, shown({ stock: ["??", "??", "??"], waste: [] })), [
    "Waste turned over, with 3 cards to draw.",
    "Move taken back. 3 cards went back from Stock to Waste. Top of Waste: ace of hearts.",
  ]);
  const guessed = shown(guess(piles, "draw", layout));
  assert.equal(moveWords("draw", shown(), guessed, layout), "Drew 1 unseen card.");
});

test("a dealt card is named even if it leaves at once, with the run that it completes", () => {
  const dealing = { piles: layout.piles.filter(({ role }) => role !== "waste") };
  const before = shown({ t1: ["??", "3S", "2S"] });
  const after = shown({ stock: [], t1: ["QH"], t2: ["TD", "4C"], f1: ["3S", "2S", "AS"] });
  assert.equal(
    moveWords("draw", before, after, dealing),
    "Dealt ace of spades to Column 1. Dealt 4 of clubs to Column 2. A completed run, 3 of spades to ace of spades, went from Column 1 to Foundation 1. Queen of hearts turned up on Column 1. Stock is empty.",
  );
});

test("a card that is lifted or pushed out is followed, and so is a lock", () => {
  const before = shown({ f1: ["2S"], t2: [] });
  const lifted = shown({ waste: [], t2: ["2S", "AH"] });
  assert.equal(
    moveWords("waste-t2", before, lifted, layout),
    "Ace of hearts from Waste to Column 2. 2 of spades from Foundation 1 to the bottom of Column 2. Waste is empty. Foundation 1 is empty.",
  );
  const pushed = shown({ waste: ["2S"], f1: ["AH"], t2: [] }, { locked: ["t1"] });
  assert.equal(
    moveWords("waste-f1", before, pushed, layout),
    "Ace of hearts from Waste to Foundation 1. 2 of spades from Foundation 1 to Waste. Locked: Column 1.",
  );
});

test("a change with no move is told by the piles that differ", () => {
  assert.equal(differenceWords(shown(), shown(), layout), "");
  assert.equal(
    differenceWords(shown(), shown({ waste: [], f1: ["AH"] }), layout),
    "The table has changed. Waste: empty. Foundation 1: ace of hearts.",
  );
});

test("the legal moves are listed, and a pick-up names the run and where each part may go", () => {
  const variant = { layout, glossary: { lift: { label: "Lift", text: "Both go up." } } };
  const legal = ["t1-t2x2", "waste-f1", "waste-t2", "draw"];
  const game = shown({ stock: [] }, { legal, notes: { "waste-t2": "lift" } });
  assert.equal(
    legalWords(game, variant),
    "4 legal moves. 9 of spades and 1 more from Column 1 to Column 2. Ace of hearts from Waste to Foundation 1 or Column 2 (Lift). Turn the waste over.",
  );
  const options = [
    { move: "t1-t2x2", from: "t1", to: "t2", size: 2 },
    { move: "t1-f1", from: "t1", to: "f1", size: 1 },
  ];
  assert.equal(
    advice(game, variant, options, false)[1],
    "Picked up 9 of spades and 8 of hearts.\n9 of spades can go to Column 2.\n8 of hearts can go to Foundation 1.",
  );
});

test("a race's news is a change of lead, at most every ten seconds, and the last minute", () => {
  const news = new RaceNews();
  const at = (seconds, ada, bo) =>
    news.next(
      Object.entries({ ada, bo }).map(([id, progress]) => ({ id, progress, leads: id })),
      seconds * 1000,
      (120 - seconds) * 1000,
    );
  const moments = [
    [0, 0, 0],
    [1, 0, 1],
    [2, 2, 1],
    [11, 2, 1],
    [30, 2, 2],
    [40, 3, 2],
    [60, 3, 2],
    [61, 3, 2],
  ];
  assert.deepEqual(
    moments.map((moment) => at(...moment)),
    ["", "bo", "", "ada", "", "", "Less than a minute is left.", ""],
  );
});
