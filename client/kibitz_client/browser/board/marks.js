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

/** Mark cards as picked up, when it isn't known where they may go. @param {Board} board @param {string} from @param {number} size */
export function markHeld({ cards }, from, size) {
  for (const card of size ? cards[from].slice(-size) : []) card.element.classList.add("source");
}

/** Name what each move does at the pile that it goes to, in place of the last such names. @param {Board} board @param {string[]} moves @param {(move: string) => Term | undefined} termOf */
export function labelMoves({ piles }, moves, termOf) {
  const terms = new Map(moves.map((move) => [readMove(move)?.to, termOf(move)]));
  for (const [id, pile] of Object.entries(piles)) {
    const term = terms.get(id);
    pile.classList.toggle("costly", Boolean(term?.costly));
    if (term) pile.dataset.choice = term.label;
    else delete pile.dataset.choice;
  }
}
