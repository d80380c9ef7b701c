// What is printed in a card's corner, which follows the language as real decks do.

import { tContext } from "../lib/language.js";
import { SUIT_SIGNS } from "./notation.js";

/** @type {Record<string, string>} */
const SIGNS = {
  T: "10",
  // Translators: the one letter on a jack in your language's decks, such as B for Bube.
  J: tContext("a card's corner", "J"),
  // Translators: the one letter on a queen, such as D for Dame.
  Q: tContext("a card's corner", "Q"),
  // Translators: the one letter on a king, such as R for roi.
  K: tContext("a card's corner", "K"),
  // Translators: the one letter on an ace.
  A: tContext("a card's corner", "A"),
};

/** A rank as a card's corner shows it. @param {string} rank as in the notation, where ten is T */
export function rankSign(rank) {
  return SIGNS[rank] ?? rank;
}

/** `10♥` for `TH`. @param {string} card */
export function shortName([rank, suit]) {
  return rankSign(rank) + SUIT_SIGNS[suit];
}
