// What a move will probably look like, to show until the server says what it did.

import { FACE_DOWN, readMove } from "./notation.js";

/** @param {Piles} piles @param {string} move @param {Layout} layout @returns {Piles} */
export function guess(piles, move, layout) {
  const parts = readMove(move);
  if (parts) return shifted(piles, parts.from, parts.to, parts.size, (card) => card);
  const stock = layout.piles.find(({ tap }) => tap === move);
  const waste = layout.piles.find(({ role }) => role === "waste");
  if (!stock) return piles;
  if (!waste) {
    // With no waste to turn them onto, a stock deals its cards across the tableau.
    return layout.piles
      .filter(({ role }) => role === "tableau")
      .reduce((dealt, { id }) => shifted(dealt, stock.id, id, 1, () => FACE_DOWN), piles);
  }
  if (!piles[stock.id].length) return shifted(piles, waste.id, stock.id, Infinity, () => FACE_DOWN);
  return shifted(piles, stock.id, waste.id, waste.shown ?? 1, () => FACE_DOWN);
}

/** @param {Piles} piles @param {string} from @param {string} to @param {number} size @param {(card: string) => string} face */
function shifted(piles, from, to, size, face) {
  return {
    ...piles,
    [from]: piles[from].slice(0, -size),
    [to]: [...piles[to], ...piles[from].slice(-size).map(face)],
  };
}
