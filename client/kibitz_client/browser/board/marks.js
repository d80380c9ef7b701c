// Showing moves on a board.

import { readMove } from "../game/notation.js";

/** @import { Board } from "./board.js" */

/**
 * Mark the cards that these moves take, and where they go, in place of the last such marks.
 * @param {Board} board
 * @param {string[]} moves
 * @param {string} [source] the class of each kind of mark
 * @param {string} [target]
 */
export function markMoves(
  { element, cards, piles, layout },
  moves,
  source = "source",
  target = "target",
) {
  for (const marked of element.querySelectorAll(`.${source}, .${target}`))
    marked.classList.remove(source, target);
  const top = (/** @type {string} */ id) => cards[id].at(-1)?.element ?? piles[id];
  for (const move of moves) {
    const tapped = layout.piles.find(({ tap }) => tap === move);
    if (tapped) top(tapped.id).classList.add(source);
    const parts = readMove(move);
    if (!parts) continue;
    for (const card of cards[parts.from].slice(-parts.size)) card.element.classList.add(source);
    top(parts.to).classList.add(target);
  }
}
