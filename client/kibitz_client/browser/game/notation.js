// Cards and moves, as the wire writes them and as people say them.

import { capital, count, outcomeName } from "../lib/format.js";

export const FACE_DOWN = "??";
/** For when a game comes back from the server with fewer events, as after a restore. */
export const SET_BACK = "The server lost its latest moves, so the game was set back.";

/** @type {Record<string, string>} */
export const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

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
  if (card === FACE_DOWN) return "face-down card";
  return `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]] ?? card[1]}`;
}

/** @param {Place} place @param {string[]} cards @param {string} state such as "locked" */
export function pileName(place, cards, state) {
  const up = cards.filter((card) => card !== FACE_DOWN);
  const down = cards.length - up.length;
  const shown = up.slice(place.fan === "none" ? -1 : -(place.shown ?? up.length));
  const parts = [down && count(down, "face-down card"), ...shown.map(cardName)].filter(Boolean);
  return `${place.label}${state && `, ${state}`}: ${parts.join(", ") || "empty"}`;
}

/** A move in words. @param {string} move @param {Piles} piles before it @param {Layout} layout */
export function moveName(move, piles, layout) {
  const parts = readMove(move);
  if (!parts) return capital(move);
  const label = (/** @type {string} */ id) =>
    layout.piles.find((place) => place.id === id)?.label ?? id;
  const head = cardName(piles[parts.from]?.at(-parts.size) ?? FACE_DOWN);
  const others = parts.size > 1 ? ` and ${parts.size - 1} more` : "";
  return `${capital(head)}${others} from ${label(parts.from)} to ${label(parts.to)}`;
}

/** What just happened, for those who can't see it. @param {GameEvent} event @param {Piles} before @param {Layout} layout */
export function eventName(event, before, layout) {
  if (event.kind === "ended") return `Game over: ${outcomeName(event.outcome ?? null)}.`;
  if (event.kind === "undone") return "Move taken back.";
  if (!event.move) return "";
  // Copies are counted because, with two decks, a card that turns up may be in view already.
  const copies = (/** @type {Piles} */ piles, /** @type {string} */ card) =>
    Object.values(piles)
      .flat()
      .filter((one) => one === card).length;
  const after = { ...before, ...event.piles };
  const shown = Object.values(event.piles)
    .flatMap((cards) => cards.slice(-1))
    .filter((card) => card !== FACE_DOWN && copies(after, card) > copies(before, card));
  const turned = shown.map((card) => ` ${capital(cardName(card))} turned up.`).join("");
  return `${moveName(event.move, before, layout)}.${turned}`;
}
