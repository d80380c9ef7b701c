// A move in few words, by its cards: "2♠ on 3♦".

import { placeOf } from "./choices.js";
import { FACE_DOWN, readMove, SUIT_SIGNS } from "./notation.js";

/** @param {string} move @param {Piles} piles before it @param {Layout} layout */
export function phrase(move, piles, layout) {
  const parts = readMove(move);
  if (!parts) return move;
  const all = Object.values(piles).flat();

  /** A card's short name, with its pile if another copy of it is in view. @param {string} id @param {number} depth */
  function sign(id, depth) {
    const card = piles[id].at(-depth) ?? FACE_DOWN;
    if (card === FACE_DOWN) return `a card (${placeOf(layout, id).label})`;
    const twin = all.indexOf(card) !== all.lastIndexOf(card);
    const where = twin ? ` (${placeOf(layout, id).label})` : "";
    return card[0].replace("T", "10") + SUIT_SIGNS[card[1]] + where;
  }

  const { from, to, size } = parts;
  const { label, role } = placeOf(layout, to);
  const head = sign(from, size);
  if (role !== "tableau") return `${head} ${/foundation/i.test(label) ? "home" : `to ${label}`}`;
  return `${head} ${piles[to].length ? `on ${sign(to, 1)}` : "to an empty column"}`;
}
