// A move in few words, by its cards: "2♠ on 3♦".

import { t, tContext } from "../lib/language.js";
import { placeOf } from "./choices.js";
import { FACE_DOWN, readMove } from "./notation.js";
import { shortName } from "./ranks.js";

/** The moves that the notation writes as one word. @type {Record<string, string>} */
const PLAIN_MOVES = {
  draw: tContext("a move in a list: taking cards from the stock", "draw"),
  turn: tContext("a move in a list: turning up a penalty pile's top card", "turn"),
};

/** @param {string} move @param {Piles} piles before it @param {Layout} layout */
export function phrase(move, piles, layout) {
  const parts = readMove(move);
  if (!parts) return PLAIN_MOVES[move] ?? move;
  const all = Object.values(piles).flat();

  /** A card's short name, with its pile if another copy of it is in view. @param {string} id @param {number} depth */
  function sign(id, depth) {
    const card = piles[id].at(-depth) ?? FACE_DOWN;
    if (card === FACE_DOWN) return t("a card ({pile})", { pile: placeOf(layout, id).label });
    const twin = all.indexOf(card) !== all.lastIndexOf(card);
    const where = twin ? ` (${placeOf(layout, id).label})` : "";
    return shortName(card) + where;
  }

  const { from, to, size } = parts;
  const { label: pile, role, mark } = placeOf(layout, to);
  const card = sign(from, size);
  // A foundation that is marked with a rank, and not a suit, may also hold a loose card.
  // Translators: A move in very few words. {card} is a sign such as "2♠".
  if (role === "foundation" && !/\w/.test(mark)) return t("{card} home", { card });
  if (role !== "tableau") return t("{card} to {pile}", { card, pile });
  return piles[to].length
    ? t("{card} on {other}", { card, other: sign(to, 1) })
    : t("{card} to an empty column", { card });
}
