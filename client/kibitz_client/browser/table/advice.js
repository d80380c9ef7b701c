// What the prompt says of the moves on offer, in the words of the variant's glossary.

import { placeOf, termOf } from "../game/choices.js";
import { cardName, FACE_DOWN } from "../game/notation.js";
import { capital, either } from "../lib/format.js";

/** @import { Transfer } from "../game/notation.js" */

/** @param {Term} term */
export function explained({ label, text }) {
  return `${label}: ${text}`;
}

/**
 * Where the cards may go or why they must, and a line for each kind of choice.
 * @param {Game} game
 * @param {Variant} variant
 * @param {Transfer[]} options
 * @param {boolean} forced whether they are the moves of which one must be played
 */
export function advice(game, variant, options, forced) {
  if (!options.length) return "";
  const heads = options.map(({ from, size }) => cardName(game.piles[from].at(-size) ?? FACE_DOWN));
  const named = [...new Set(heads)].join(" or the ");
  const where = either(options.map(({ to }) => placeOf(variant.layout, to).label));
  const choices = new Set(options.flatMap(({ move }) => termOf(game, variant, move) ?? []));
  const lines = [...choices].map(explained);
  if (!forced) return [`${capital(named)} can go to ${where}.`, ...lines].join("\n");
  const why = termOf(game, variant, "forced")?.text;
  const duty = `You must play the ${named}${new Set(heads).size > 1 ? "" : ` to ${where}`}.`;
  return [why, ...(why && lines.length ? lines : [duty, ...lines])].filter(Boolean).join("\n");
}
