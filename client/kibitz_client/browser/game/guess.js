// What a move will probably look like, to show until the server says what it did.

import { placeOf } from "./choices.js";
import { FACE_DOWN, readMove, writeMove } from "./notation.js";

const PLAIN_ROLES = ["stock", "waste", "tableau", "foundation", "cell"];

/**
 * Whether a move does no more than is guessed, apart from turning cards up. A game with piles of
 * its own kind may move other cards too, as when a complete run leaves the tableau.
 * @param {Layout} layout
 */
export function guessesAreExact(layout) {
  return layout.piles.every(({ role }) => PLAIN_ROLES.includes(role));
}

/** Gives `piles` itself for a move that it can't show. @param {Piles} piles @param {string} move @param {Layout} layout @returns {Piles} */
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
  if (!piles[from].length) return piles;
  return {
    ...piles,
    [from]: piles[from].slice(0, -size),
    [to]: [...piles[to], ...piles[from].slice(-size).map(face)],
  };
}

/**
 * What can be said against a move on guessed piles, with no rules and no server. It is "illegal"
 * if the last confirmed position had the same cards facing each other, and didn't allow it.
 * @param {Game} known
 * @param {Piles} piles
 * @param {string} move
 * @param {Layout} layout
 * @returns {"illegal" | "unseen" | null}
 */
export function objectionTo(known, piles, move, layout) {
  const parts = readMove(move);
  if (!parts || piles === known.piles) return null;
  const { from, to, size } = parts;
  const { role, tap } = placeOf(layout, to);
  const top = piles[to].at(-1);
  if (tap || role === "waste") return "illegal";
  if (piles[from].at(-size) === FACE_DOWN || top === FACE_DOWN) return "unseen";
  // A forced move or a lock may no longer apply, and a freed cell lets a longer run move.
  const cells = size > 1 && layout.piles.some((place) => place.role === "cell");
  if (known.forced.length || known.locked.includes(from) || cells) return null;
  if (`${piles[from]}` !== `${known.piles[from]}`) return null;
  const alike = layout.piles.filter(
    (place) => place.role === role && known.piles[place.id].at(-1) === top,
  );
  const allowed = alike.some(({ id }) => known.legal.includes(writeMove(from, id, size)));
  return alike.length && !allowed ? "illegal" : null;
}
