// A card's short name, as a refusal gives it.

import { SUIT_SIGNS } from "../../game/notation.js";
import { tContext } from "../../lib/language.js";

/** @type {Record<string, string>} */
const RANKS = {
  A: tContext("a card's corner", "A"),
  T: "10",
  J: tContext("a card's corner", "J"),
  Q: tContext("a card's corner", "Q"),
  K: tContext("a card's corner", "K"),
};
const rankSign = (/** @type {string} */ rank) => RANKS[rank] ?? rank;

/** `10♥` for `TH`. @param {string} card */
export function shortName([rank, suit]) {
  return rankSign(rank) + SUIT_SIGNS[suit];
}
