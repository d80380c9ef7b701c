import assert from "node:assert/strict";
import { test } from "node:test";
import { wordingOf } from "../../../client/kibitz_client/browser/net/reasons/words.js";
import { Refusal } from "../../../client/kibitz_client/browser/net/refusal.js";

const refusal = (fault) => new Refusal({ code: "bad_request", ...fault });

test("the server's message is never shown, even before the words have come", () => {
  const { field, message } = refusal({ field: "name", reason: "text_empty", message: "Bad." });
  assert.deepEqual([field, message], ["name", "That can't be done just now."]);
});

test("a pasted deal's faults are whole sentences, and only the first few cards are named", () => {
  const missing = "AC 2C 3C 4C 5C 6C 7C 8C 9C";
  assert.equal(
    wordingOf({ reason: "wrong_cards", params: { cards: 44, wanted: 52, doubled: "TH", missing } }),
    "The deal has 44 cards, not 52. 10♥ is doubled. " +
      "9 cards are missing, including A♣, 2♣, 3♣, 4♣, 5♣, 6♣, 7♣ and 8♣.",
  );
  assert.equal(
    wordingOf({ reason: "too_few_piles", params: { piles: 1, wanted: 8, guessed: 1 } }),
    "The deal has 1 pile, but an opening position has 8. " +
      "If the lines aren't piles, put the deal on one line.",
  );
});

test("only a lost link or a busy server is worth another try", () => {
  const codes = ["offline", "unavailable", "rate_limited", "stale", "bad_request"];
  assert.deepEqual(
    codes.filter((code) => refusal({ code, message: "" }).temporary),
    codes.slice(0, 3),
  );
});
