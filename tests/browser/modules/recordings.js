import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { arrange, overlap } from "../../../client/kibitz_client/browser/board/geometry.js";
import { fold } from "../../../client/kibitz_client/browser/game/fold.js";
import { framesOf, standingFrames } from "../../../client/kibitz_client/browser/game/frames.js";
import { moveWords, undoWords } from "../../../client/kibitz_client/browser/game/narration.js";
import { flaw } from "../../../client/kibitz_client/browser/game/verify.js";
import { sha256 } from "../../../client/kibitz_client/browser/lib/sha256.js";
import { Listener } from "./listener.js";

// test_modules.py plays two games of a variant on a real server, and folds them in Python.
const { variant, won, resigned, folded } = JSON.parse(readFileSync(process.env.RECORDINGS, "utf8"));
const NOT_FROM_THE_DEAL = /do not come from the deal/;

/** The flaw in the won game, once it is made to claim another deal from its first event on. */
function flawWith(reveal) {
  const commitment = sha256(`${reveal.salt}:${reveal.deal}`);
  const events = [{ ...won.events[0], commitment }, ...won.events.slice(1)];
  return flaw({ game: { ...won.game, commitment }, events }, reveal, variant);
}

test("the fold agrees with Python's after every event", () => {
  assert.deepEqual(
    [won, resigned].map((record) => framesOf(record).map(({ game }) => game)),
    folded,
  );
});

test("the fold refuses an event that isn't the next", () => {
  const [dealt, second, third] = won.events;
  assert.throws(() => fold(null, second), /can't start/);
  assert.throws(() => fold(fold(null, dealt), third), /can't follow/);
  assert.throws(() => fold(fold(null, dealt), resigned.events[1]), /can't follow/);
});

test("a move that was taken back isn't among those that stand", () => {
  assert.deepEqual(
    standingFrames(won)
      .slice(1)
      .map(({ event }) => event),
    won.events.slice(3, -1),
  );
});

test("a listener knows the table after every move and undo, and hears nothing twice", () => {
  const { layout } = variant;
  const frames = framesOf(won).slice(0, -1);
  // The win is also taken back from end to start, so that every kind of move is undone.
  const unwound = frames
    .slice(3)
    .map(({ event }, at) => ({ game: frames[at + 2].game, event: { ...event, kind: "undone" } }))
    .reverse();
  for (const [first, ...rest] of [[...frames, ...unwound], framesOf(resigned).slice(0, -1)]) {
    const listener = new Listener(layout, first.game);
    let before = first.game;
    for (const { game, event } of rest) {
      const say = event.kind === "undone" ? undoWords : moveWords;
      const words = say(event.move, before, game, layout);
      listener.hear(words);
      listener.check(game, `${event.kind} ${event.move}: ${words}`);
      before = game;
    }
  }
});

test("an honest record is verified", () => {
  for (const record of [won, resigned]) assert.equal(flaw(record, record.reveal, variant), null);
});

test("another game's deal is caught, however much is forged to fit it", () => {
  const game = { ...won.game, commitment: resigned.game.commitment };
  assert.match(flaw(won, resigned.reveal, variant), /do not give that commitment/);
  assert.match(flaw({ ...won, game }, resigned.reveal, variant), /not the commitment/);
  assert.match(flawWith(resigned.reveal), NOT_FROM_THE_DEAL);
});

test("a deal with two neighbouring cards swapped is caught", () => {
  const cards = won.reveal.deal.split(" ");
  for (let n = 0; n + 1 < cards.length; n += 3) {
    if (cards[n] === cards[n + 1]) continue;
    const deal = [...cards.slice(0, n), cards[n + 1], cards[n], ...cards.slice(n + 2)].join(" ");
    assert.match(flawWith({ salt: "salt", deal }), NOT_FROM_THE_DEAL);
  }
});

test("in every position the piles fit a phone and a laptop, and none covers another", () => {
  for (const [width, height] of [
    [360, 480],
    [1280, 600],
  ]) {
    for (const { piles } of folded.flat()) {
      const boxes = Object.values(
        arrange(variant.layout, piles, { width, height, captioned: true }).boxes,
      );
      for (const box of boxes) {
        assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height);
        assert.ok(boxes.every((other) => other === box || !overlap(box, other)));
      }
    }
  }
});
