// Deciding which card on the table becomes which card of the next position, so that it can glide.

import { FACE_DOWN } from "../game/notation.js";

/**
 * @template {{name: string}} Card
 * @param {Record<string, Card[]>} before
 * @param {Piles} piles
 * @param {() => Card} make for cards beyond those there were
 * @returns {{after: Record<string, Card[]>, gone: Card[]}}
 */
export function match(before, piles, make) {
  /** @type {Card[]} */
  const loose = [];
  const stays = (/** @type {string} */ was, /** @type {string | undefined} */ is) =>
    is && (was === is || was === FACE_DOWN || is === FACE_DOWN);
  const take = (/** @type {number} */ index) => (index < 0 ? undefined : loose.splice(index, 1)[0]);

  const kept = Object.entries(before).map(([id, cards]) => {
    const first = cards.findIndex((card, index) => !stays(card.name, piles[id][index]));
    if (first >= 0) loose.push(...cards.slice(first));
    return { id, cards: first < 0 ? cards : cards.slice(0, first) };
  });
  // Cards that are known by name go first, so that the rest are left for those that turn over.
  const named = kept.map(({ id, cards }) => ({
    id,
    cards: piles[id].map(
      (name, index) =>
        cards[index] ??
        (name === FACE_DOWN ? undefined : take(loose.findIndex((card) => card.name === name))),
    ),
  }));
  const after = named.map(({ id, cards }) => [
    id,
    cards.map((card) => card ?? loose.pop() ?? make()),
  ]);
  return { after: Object.fromEntries(after), gone: loose };
}
