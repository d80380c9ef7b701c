// Cards and moves, as the wire writes them and as people say them.

import { capital } from "../lib/format.js";
import { locale, t, tContext, tPlural } from "../lib/language.js";

export const FACE_DOWN = "??";
/** For when a game comes back from the server with fewer events, as after a restore. */
export const SET_BACK = t("The server lost its latest moves, so the game was set back.");

/** @type {Record<string, string>} */
export const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const SUITS = {
  C: tContext("a suit, in a card's name", "clubs"),
  D: tContext("a suit, in a card's name", "diamonds"),
  H: tContext("a suit, in a card's name", "hearts"),
  S: tContext("a suit, in a card's name", "spades"),
};
/** @type {Record<string, string>} */
const RANKS = {
  A: tContext("a rank, in a card's name", "ace"),
  T: "10",
  J: tContext("a rank, in a card's name", "jack"),
  Q: tContext("a rank, in a card's name", "queen"),
  K: tContext("a rank, in a card's name", "king"),
};
/** The moves that the notation writes as one word. @type {Record<string, string>} */
const PLAIN_MOVES = {
  draw: tContext("take cards from the stock", "Draw"),
  turn: tContext("turn up a penalty pile's top card", "Turn"),
};
const commas = new Intl.ListFormat(locale, { type: "unit" });

/** @typedef {{move: string, from: string, to: string, size: number}} Transfer */

/** @param {string} from @param {string} to @param {number} size */
export function writeMove(from, to, size) {
  return `${from}-${to}${size > 1 ? `x${size}` : ""}`;
}

/** The parts of a FROM-TO move, or null for any other form. @param {string} move @returns {Transfer | null} */
export function readMove(move) {
  const match = /^([a-z]+\d*)-([a-z]+?\d*)(?:x(\d+))?$/.exec(move);
  return match && { move, from: match[1], to: match[2], size: Number(match[3] ?? 1) };
}

/** @param {string} card */
export function cardName(card) {
  if (card === FACE_DOWN) return t("face-down card");
  // Translators: A card's name, such as "queen of hearts". Messages use it with no article.
  return t("{rank} of {suit}", { rank: RANKS[card[0]] ?? card[0], suit: SUITS[card[1]] });
}

/** A pile in one line. @param {Place} place @param {string[]} cards @param {"locked" | "foundation" | "" | number} state a number is the cards that would close it */
export function pileName(place, cards, state) {
  const up = cards.filter((card) => card !== FACE_DOWN);
  const down = cards.length - up.length;
  const parts = up.slice(place.fan === "none" ? -1 : -(place.shown ?? up.length)).map(cardName);
  if (down)
    parts.unshift(tPlural({ one: "{n} face-down card", other: "{n} face-down cards" }, down));
  const values = { pile: place.label, cards: commas.format(parts) || tContext("a pile", "empty") };
  if (state === "locked") return t("{pile}, locked: {cards}", values);
  if (state === "foundation") return t("{pile}, foundation: {cards}", values);
  if (!state) return t("{pile}: {cards}", values);
  return tPlural(
    {
      one: "{pile}, open, {n} card to close: {cards}",
      other: "{pile}, open, {n} cards to close: {cards}",
    },
    state,
    values,
  );
}

/** A move that names no cards. @param {string} move */
export function plainMoveName(move) {
  return PLAIN_MOVES[move] ?? capital(move);
}

/** Cards going between piles. @param {string} head the first of them @param {number} size @param {string} from a pile's label @param {string} to */
export function carryName(head, size, from, to) {
  const values = { card: cardName(head), from, to };
  // Translators: A move. {card} is a card's name, and {from} and {to} are piles.
  if (size === 1) return capital(t("{card} from {from} to {to}", values));
  return capital(
    tPlural(
      {
        one: "{card} and {n} more from {from} to {to}",
        other: "{card} and {n} more from {from} to {to}",
      },
      size - 1,
      values,
    ),
  );
}

/** A move in words. @param {string} move @param {Piles} piles before it @param {Layout} layout */
export function moveName(move, piles, layout) {
  const parts = readMove(move);
  if (!parts) {
    const stock = layout.piles.find(({ tap }) => tap === move);
    return stock && !piles[stock.id].length ? t("Turn the waste over") : plainMoveName(move);
  }
  const label = (/** @type {string} */ id) =>
    layout.piles.find((place) => place.id === id)?.label ?? id;
  const { from, to, size } = parts;
  return carryName(piles[from]?.at(-size) ?? FACE_DOWN, size, label(from), label(to));
}
