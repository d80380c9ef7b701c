// Picking cards up and putting them down when nothing says what is legal: offline, with a move
// waiting. Ranks only suggest how many cards are meant, and the server still judges the move.

import { placeOf } from "./choices.js";
import { FACE_DOWN } from "./notation.js";

const RANKS = "A23456789TJQK";

/** @param {string} card @param {string} other */
function isJustBelow(card, other) {
  return RANKS.includes(card[0] + other[0]);
}

/** How many cards at the top of a pile go down in rank, and so may be a run. @param {Layout} layout @param {Piles} piles @param {string} id */
export function longestRun(layout, piles, id) {
  const cards = [...piles[id]].reverse();
  if ((cards[0] ?? FACE_DOWN) === FACE_DOWN) return 0;
  if (placeOf(layout, id).fan !== "down") return 1;
  let size = 1;
  while (size < cards.length && isJustBelow(cards[size - 1], cards[size])) size += 1;
  return size;
}

/** How much of a run is meant for a pile: what carries on down it, or all for an empty one. @param {Layout} layout @param {Piles} piles @param {string} from @param {string} to */
export function sizeMeant(layout, piles, from, to) {
  if (placeOf(layout, to).fan !== "down") return 1;
  const longest = longestRun(layout, piles, from);
  const top = piles[to].at(-1);
  if (!top) return longest;
  const run = piles[from].slice(-longest).reverse();
  return run.findIndex((card) => isJustBelow(card, top)) + 1 || 1;
}
