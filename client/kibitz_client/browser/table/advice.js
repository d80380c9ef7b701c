// What the prompt says of the moves on offer, in the words of the variant's glossary.

import { placeOf, termOf } from "../game/choices.js";
import { cardName, FACE_DOWN } from "../game/notation.js";
import { capital, either, listed } from "../lib/format.js";
import { t } from "../lib/language.js";

/** @import { Transfer } from "../game/notation.js" */

/** @param {Term} term */
export function explained({ label, text }) {
  return t("{term}: {meaning}", { term: label, meaning: text });
}

/** @param {string[]} cards */
export function pickedUp(cards) {
  return t("Picked up {cards}.", { cards: listed(cards.map(cardName)) });
}

/**
 * Where the cards may go or why they must, and a line for each kind of choice. It gives the words
 * to show, and then those to speak, which also tell what the marks on the cards do.
 * @param {Game} game
 * @param {Variant} variant
 * @param {Transfer[]} options
 * @param {boolean} forced whether they are the moves of which one must be played
 */
export function advice(game, variant, options, forced) {
  if (!options.length) return [];
  const head = (/** @type {Transfer} */ { from, size }) =>
    cardName(game.piles[from].at(-size) ?? FACE_DOWN);
  const named = (/** @type {Transfer[]} */ moves) => ({
    card: either(moves.map(head)),
    piles: either(moves.map(({ to }) => placeOf(variant.layout, to).label)),
  });
  const canGo = (/** @type {Transfer[]} */ moves) =>
    // Translators: {card} is one card, or a choice such as "ace of clubs or 2 of hearts".
    capital(t("{card} can go to {piles}.", named(moves)));
  const heads = [...new Set(options.map(head))];
  const each = heads.map((card) => canGo(options.filter((one) => head(one) === card)));
  const choices = new Set(options.flatMap(({ move }) => termOf(game, variant, move) ?? []));
  const lines = [...choices].map(explained);
  let [shown, spoken] = [[canGo(options)], each];
  if (forced) {
    const why = termOf(game, variant, "forced")?.text ?? "";
    const duty =
      heads.length > 1
        ? t("You must play {card}.", named(options))
        : t("You must play {card} to {piles}.", named(options));
    shown = why && lines.length ? [why] : [why, duty];
    spoken = [why || t("You must play one of these moves."), ...each];
  } else {
    const longest = Math.max(...options.map(({ size }) => size));
    spoken = [pickedUp(game.piles[options[0].from].slice(-longest)), ...each];
  }
  return [shown, spoken].map((words) => [...words, ...lines].filter(Boolean).join("\n"));
}
