// Looking up the moves that the server offers, and the piles of a layout.

import { readMove } from "./notation.js";

/** Those of `moves` that carry cards, from one pile and of one size if given. @param {string[]} moves @param {string} [from] @param {number} [size] */
export function transfers(moves, from, size) {
  return moves
    .flatMap((move) => readMove(move) ?? [])
    .filter((one) => (!from || one.from === from) && (!size || one.size === size));
}

/** The variant's buttons whose moves are legal now. @param {Game} game @param {Variant} variant */
export function legalButtons({ legal }, { buttons }) {
  return buttons.filter(({ move }) => legal.includes(move));
}

/** @param {Layout} layout @param {string} id */
export function placeOf(layout, id) {
  return /** @type {Place} */ (layout.piles.find((place) => place.id === id));
}

/** The glossary's entry for the game's note on `subject`, which is a move, a pile or "forced". @param {Game} game @param {Variant} variant @param {string} subject @returns {Term | undefined} */
export function termOf({ notes }, { glossary }, subject) {
  return notes[subject] === "safe" ? undefined : glossary[notes[subject]];
}

/** The pile that a player means by choosing `id`. That is its `or_to` partner, if only the partner is among the `targets`. @param {Layout} layout @param {string} id @param {string[]} targets */
export function meantBy(layout, id, targets) {
  const other = placeOf(layout, id).or_to;
  return other && !targets.includes(id) && targets.includes(other) ? other : id;
}
