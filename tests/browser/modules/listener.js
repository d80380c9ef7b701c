// Somebody who keeps the table in their head, from nothing but what is said about it.

import assert from "node:assert/strict";
import { cardName } from "../../../client/kibitz_client/browser/game/notation.js";

const DOWN = cardName("??");
const CARD = "(\\w+ of (?:clubs|diamonds|hearts|spades))";

export class Listener {
  constructor(layout, { piles, locked, notes }) {
    const named = (ids) => new Set(ids.map((id) => this.label(id)));
    this.layout = layout;
    this.piles = Object.fromEntries(
      Object.entries(piles).map(([id, cards]) => [this.label(id), cards.map(cardName)]),
    );
    this.locked = named(locked);
    this.open = named(Object.keys(piles).filter((id) => notes[id] === "open"));
  }

  label(id) {
    return this.layout.piles.find((place) => place.id === id).label.toLowerCase();
  }

  withRole(role) {
    return this.layout.piles.flatMap((one) => (one.role === role ? this.label(one.id) : []));
  }

  move(from, to, size, face = (card) => card) {
    this.piles[to].push(...this.piles[from].splice(-size).map(face));
  }

  carry(card, more, from, under, to) {
    const [cards, size] = [this.piles[from], Number(more ?? 0) + 1];
    const at = size === 1 && cards.includes(card) ? cards.lastIndexOf(card) : cards.length - size;
    const run = [card, ...cards.splice(at, size).slice(1)];
    this.piles[to].splice(under ? 0 : Infinity, 0, ...run);
    if (!cards.length) this.locked.delete(from);
    this.source = from;
  }

  draw(cards, to) {
    this.piles.stock.length -= cards.length;
    this.piles[to].push(...cards);
  }

  /** Every sentence must be one of these. */
  get grammar() {
    const { piles } = this;
    const top = (pile, card) => piles[pile].splice(-1, 1, card);
    const [waste] = this.withRole("waste");
    return {
      "move taken back": () => {},
      [`${CARD}(?: and (\\d+) more)? from (.+) to (the bottom of )?(.+)`]: this.carry.bind(this),
      [`a completed run, ${CARD} to ${CARD}, went from (.+) to (.+)`]: (head, _, from, to) =>
        this.move(from, to, piles[from].length - piles[from].lastIndexOf(head)),
      [`${CARD} turned up(?: on (.+))?`]: (card, pile) => top(pile ?? this.source, card),
      [`${CARD} is face down(?: again)? on (.+)`]: (_, pile) => top(pile, DOWN),
      [`${CARD} is covered again`]: () => {},
      "drew (.+?)(?:, the last on top)?": (cards) => this.draw(cards.split(/, | and /), waste),
      [`dealt ${CARD} to (.+)`]: (card, pile) => this.draw([card], pile),
      "(.+) turned over, with (\\d+) cards? to draw": (from, n) =>
        this.move(from, "stock", n, () => DOWN),
      "(\\d+) cards? went back from (.+) to (.+)": (n, from, to) =>
        this.move(from, to, n, () => DOWN),
      "the top card of each column went back to (.+)": (to) => {
        for (const column of this.withRole("tableau")) this.move(column, to, 1, () => DOWN);
      },
      [`top of (.+): ${CARD}`]: top,
      "(.+) is empty": (pile) => assert.deepEqual(piles[pile], []),
      "locked: (.+)": (pile) => this.locked.add(pile),
      "unlocked: (.+)": (pile) => this.locked.delete(pile),
      "closed: (.+)": (pile) => this.open.delete(pile),
      "now open: (.+)": (pile) => (this.open = new Set([pile])),
    };
  }

  hear(words) {
    const sentences = words.toLowerCase().slice(0, -1).split(". ");
    const about = sentences.filter((one) => !/turned up$/.test(one));
    assert.equal(new Set(about).size, about.length, words);
    for (const sentence of sentences) {
      const known = Object.entries(this.grammar).some(([pattern, take]) => {
        const match = new RegExp(`^${pattern}$`).exec(sentence);
        if (match) take(...match.slice(1));
        return match;
      });
      assert.ok(known, sentence);
    }
  }

  /** They must know every pile's size, each card of a column, and the top card of the rest. */
  check({ piles, locked, notes }, context) {
    for (const { id, fan } of this.layout.piles) {
      const label = this.label(id);
      const visible = (cards) => [cards.length, ...(fan === "down" ? cards : cards.slice(-1))];
      assert.deepEqual(visible(this.piles[label]), visible(piles[id].map(cardName)), context);
      assert.equal(this.locked.has(label), locked.includes(id), context);
      if (piles[id].length) assert.equal(this.open.has(label), notes[id] === "open", context);
    }
  }
}
