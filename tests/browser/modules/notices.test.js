import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  age,
  ratingNote,
  sentence,
  subject,
} from "../../../client/kibitz_client/browser/notices/words.js";

const NOTHING = { race: null, tournament: null, game: null, title: null, rating_change: null };
const said = (fields, game = "Klondike") => {
  const notice = { ...NOTHING, ...fields };
  const words = sentence(notice, "Ada").join("");
  return [words, subject(notice, game), ratingNote(notice), address(notice)].join("|");
};

test("a duel's notice has its result and what it did to the rating", () => {
  const duel = { kind: "race_finished", race: "r", race_kind: "duel" };
  assert.deepEqual(
    [
      said({ ...duel, result: "won", rating_change: 12 }),
      said({ ...duel, result: "lost", rating_change: -9 }),
      said({ ...duel, result: "drawn", rating_change: 0 }),
      said({ ...duel, result: "won" }),
      said(duel),
    ],
    [
      "You won your duel against Ada.|Klondike duel|Rating +12|/race/r",
      "You lost your duel against Ada.|Klondike duel|Rating −9|/race/r",
      "You drew your duel against Ada.|Klondike duel|Rating unchanged|/race/r",
      "You won your duel against Ada.|Klondike duel|Unrated|/race/r",
      "Your duel ended without a rival.|Klondike duel|Unrated|/race/r",
    ],
  );
});

test("a removal says whether it is from a race, a round or a tournament", () => {
  const cup = { kind: "removed", tournament: "t", title: "Cup" };
  assert.deepEqual(
    [said({ kind: "removed", race: "r" }), said({ ...cup, race: "r", round: 2 }), said(cup, "")],
    [
      "A host has removed you from the race.|Klondike race||/race/r",
      "A host has removed you from the round.|Round 2 · Cup||/race/r",
      "A host has removed you from the tournament.|Cup||/tournament/t",
    ],
  );
});

test("a kind from a later release still leads somewhere", () => {
  assert.equal(said({ kind: "new", race: "r" }), "There is news for you.|Klondike race||/race/r");
  assert.equal(said({ kind: "new" }, ""), "There is news for you.|||/");
});

test("an age is rounded down, and a clock that is behind makes none negative", () => {
  assert.deepEqual([-5000, 119_000, 3 * 86_400_000].map(age), [
    "Just now",
    "1 minute ago",
    "3 days ago",
  ]);
});

test("what a moderator, the operator or a host did leads to where it can be seen", () => {
  assert.deepEqual(
    [
      said({ kind: "renamed" }, ""),
      said({ kind: "retitled", race: "r" }),
      said({ kind: "cohost", tournament: "t", title: "Cup" }, ""),
    ],
    [
      "A moderator has changed your name to Ada.|||/me",
      "A moderator has changed the title of your race.|Klondike race||/race/r",
      "Ada has made you a co-host of the tournament.|Cup||/tournament/t",
    ],
  );
  assert.match(said({ kind: "code_issued" }, ""), /signs in as you.*\|\/me#devices$/);
});
