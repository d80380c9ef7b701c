import assert from "node:assert/strict";
import { test } from "node:test";
import { reasonsFor } from "../../../client/kibitz_client/browser/moderation/reasons.js";
import {
  canBeUndone,
  paceOf,
  sentence,
} from "../../../client/kibitz_client/browser/moderation/words.js";

test("only the reasons that fit are offered, each with its own fields", () => {
  const player = { id: "p", name: "Rude" };
  const sent = (subject) =>
    reasonsFor({ player, ...subject }).map(({ fields }) =>
      Object.values(fields).filter(Boolean).join(" "),
    );
  assert.deepEqual(sent({}), ["name p"]);
  assert.deepEqual(sent({ race: "r", title: null }), ["name p"]);
  assert.deepEqual(sent({ tournament: "t", title: "Cup" }), ["title p t", "name p"]);
  assert.deepEqual(sent({ game: "g", result: true }), ["cheating p g", "name p"]);
  assert.deepEqual(sent({ game: "g", result: false }), ["name p"]);
});

test("a line of the log names only the words that it has", () => {
  const said = (action) =>
    sentence({ player: { name: "Rude" }, ...action }, (words) => `<${words}>`).join("");
  for (const kind of ["rename", "retitle"])
    for (const undo of [false, true])
      for (const before of ["Old", null])
        for (const after of ["New", null]) {
          const line = said({ kind, undo, before, after });
          assert.match(line, /<(Rude|Old|New)>/);
          assert.doesNotMatch(line, /null/);
        }
  assert.equal(said({ kind: "ban", undo: true }), "The ban on <Rude> was lifted.");
  assert.equal(said({ kind: "new", undo: false }), "Something was done about <Rude>.");
});

test("an undoing, an undone action and the operator's own can't be undone", () => {
  const actions = [{}, { undo: true }, { undone: true }, { kind: "code" }];
  assert.deepEqual(
    actions.map((action) => canBeUndone({ kind: "ban", ...action })),
    [true, false, false, false],
  );
});

test("a pace is marked when it is under a second a move, or beyond any person", () => {
  const judged = (game, bot = false) => {
    const pace = paceOf({ outcome: "won", pace_ms: null, assisted: false, ...game }, bot);
    return pace && [pace.figure, pace.quick];
  };
  assert.deepEqual(judged({ pace_ms: 999.9 }), ["0.99 s a move", true]);
  assert.deepEqual(judged({ pace_ms: 1000 }), ["1.00 s a move", false]);
  assert.deepEqual(judged({ assisted: true }), ["Over 6 moves a second", true]);
  assert.deepEqual(judged({ pace_ms: 5 }, true), ["Bot", false]);
  assert.equal(judged({ outcome: "resigned" }), null);
});
