import assert from "node:assert/strict";
import { test } from "node:test";
import {
  invitation,
  judge,
  target,
} from "../../../client/kibitz_client/browser/duel/challenge-words.js";

const VARIANT = { name: "Patience", progress: { counted: { other: "{n} cards in order" } } };
const game = (name, more) => ({ player: { id: name, name }, moves: 9, assisted: false, ...more });
const won = (elapsed_ms, more) => ({ outcome: "won", elapsed_ms, home: 52, progress: [], ...more });
const resigned = (progress, more) => ({
  outcome: "resigned",
  elapsed_ms: 1000,
  home: 1,
  progress: [{ progress }],
  ...more,
});

test("a challenge is judged as a duel is", () => {
  for (const [own, theirs, headline, why] of [
    [won(60_000), won(61_000), "You did better!", /1:00.0 against 1:01.0/],
    [won(60_010), won(60_090), "A draw", /Both brought every card home in 1:00.0/],
    [won(1000, { assisted: true }), won(61_000), "Ada did better", /A clean win ranks above/],
    [won(9000, { assisted: true }), resigned(51), "You did better!", /Only the winner brought/],
    [resigned(3), resigned(20), "Ada did better", /20 cards in order against 3/],
    [resigned(3), resigned(3), "A draw", /both ended with 3 cards in order/],
    [resigned(0), resigned(0, { moves: 0 }), "You did better!", /Only the winner made a move/],
  ]) {
    const verdict = judge(game("Bo", own), game("Ada", theirs), VARIANT);
    assert.equal(verdict.headline, headline);
    assert.match(verdict.why, why);
  }
  assert.equal(
    judge(game("Ada", won(2000)), game("Ada", won(1000)), VARIANT).headline,
    "You did better before",
  );
});

test("an assisted win isn't passed off as a clean one", () => {
  const assisted = game("Ada", won(61_000, { assisted: true }));
  assert.match(target(assisted, VARIANT), /1:01.0. That win was assisted/);
  assert.match(invitation(assisted, VARIANT, true), /^I won .* in 1:01.0, assisted/);
  assert.match(invitation(assisted, VARIANT, false), /^Ada won .* in 1:01.0, assisted/);
});

test("a game that wasn't won is to be beaten on what will be judged", () => {
  const ended = game("Ada", resigned(14));
  assert.match(target(ended, VARIANT), /ended with 14 cards in order/);
  assert.match(
    invitation(ended, VARIANT, true),
    /^I got 14 cards in order in this deal of Patience/,
  );
});
