// Reading `legal` for the player: what a tap means and what can't be put off. This only chooses
// among the server's moves, by what the layout says of each pile.

import { FACE_DOWN, readMove, SUIT_SIGNS } from "./notation.js";

/** @import { Transfer } from "./notation.js" */

/** @param {Game} game @param {string} [from] @param {number} [size] */
export function transfers(game, from, size) {
  return game.legal
    .flatMap((move) => readMove(move) ?? [])
    .filter((one) => (!from || one.from === from) && (!size || one.size === size));
}

/** Legal moves, such as `turn`, that no pile stands for. @param {Game} game @param {Layout} layout */
export function buttonMoves(game, layout) {
  return game.legal.filter(
    (move) => !readMove(move) && !layout.piles.some(({ tap }) => tap === move),
  );
}

/** @param {Layout} layout @param {string} id */
export function placeOf(layout, id) {
  return /** @type {Place} */ (layout.piles.find((place) => place.id === id));
}

/** Whether the mark printed on a pile is this card's rank or suit. @param {Place} place @param {string} card */
function invites({ mark }, card) {
  return mark === card[0] || mark === SUIT_SIGNS[card[1]];
}

/** Lower is more likely to be what the player meant. @param {Transfer} transfer @param {Piles} piles @param {Layout} layout */
function remoteness({ from, to, size }, piles, layout) {
  const place = placeOf(layout, to);
  const top = piles[to].at(-1);
  const invited = invites(place, piles[from][piles[from].length - size]);
  if (place.role === "foundation" && (top || invited)) return 0;
  if (top && top !== FACE_DOWN) return place.role === "tableau" ? 1 : 2;
  return invited ? 3 : 4;
}

/**
 * The move that a tap stands for, or null where the player has a real choice.
 * @param {Transfer[]} options all from one pile
 * @param {Piles} piles
 * @param {Layout} layout
 */
export function obvious(options, piles, layout) {
  if (!options.length) return null;
  const source = placeOf(layout, options[0].from);
  if (source.role === "foundation" && invites(source, piles[source.id][0])) return null;
  const nearest = Math.min(...options.map((one) => remoteness(one, piles, layout)));
  const best = options
    .filter((one) => remoteness(one, piles, layout) === nearest)
    .sort((a, b) => b.size - a.size);
  const alike = best.every(({ to }) => {
    const { role } = placeOf(layout, to);
    return role === "tableau" || (role === "foundation" && !piles[to].length);
  });
  if (best.length > 1 && !alike) return null;
  // Going rightwards lets repeated taps visit every pile that takes the card.
  const onward = best.find(
    ({ to, size }) => size === best[0].size && placeOf(layout, to).column > source.column,
  );
  return (source.role === "tableau" && onward ? onward : best[0]).move;
}

/**
 * The moves of which one must be played before the game goes on: there is only one card to move,
 * or the stock has cards and won't give one.
 * @param {Game} game
 * @param {Layout} layout
 */
export function duties(game, layout) {
  const options = transfers(game);
  if (game.stuck || game.finishable || options.length < game.legal.length) return [];
  if (new Set(options.map(({ from, size }) => `${from} ${size}`)).size === 1) return options;
  if (!layout.piles.some(({ id, tap }) => tap && game.piles[id].length)) return [];
  const inTableau = (/** @type {string} */ id) => placeOf(layout, id).role === "tableau";
  const entering = options.filter(({ from, to }) => !inTableau(from) && inTableau(to));
  return entering.length ? entering : options;
}
