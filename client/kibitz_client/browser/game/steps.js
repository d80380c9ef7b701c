// What a move did to the cards, worked out from the positions on each side of it. It needs no rules.

import { FACE_DOWN, readMove } from "./notation.js";

/**
 * @typedef {object} Step
 * @property {"carry" | "draw" | "deal" | "recycle" | "up" | "down"} kind a carry is of face-up cards, a draw is to a waste, a deal is of one card to a column, and the last two turn a card where it lies
 * @property {string[]} cards from the bottom
 * @property {string} from
 * @property {string} to
 * @property {boolean} [under] whether they went beneath the cards that were there
 */

/** `cards`, less one copy of each of `others`. @param {string[]} cards @param {string[]} others */
function without(cards, others) {
  const left = [...cards];
  for (const card of others) if (left.includes(card)) left.splice(left.lastIndexOf(card), 1);
  return left;
}

/** The card dealt to a column. If it completed a run, it has already left with that run. @param {Piles} before @param {Piles} after @param {string} id */
function dealtTo(before, after, id) {
  if (after[id].length > before[id].length) return after[id][before[id].length];
  const rests = Object.keys(after)
    .filter((other) => !before[other].length && after[other].length > 1)
    .map((other) => without(after[other], before[id].slice(1 - after[other].length)));
  return rests.find((rest) => rest.length === 1)?.[0] ?? FACE_DOWN;
}

/** What the move itself asks for. @param {string} move @param {Piles} before @param {Piles} after @param {Layout} layout @returns {Step[]} */
function asked(move, before, after, layout) {
  const parts = readMove(move);
  if (parts) {
    const { from, to, size } = parts;
    return [{ kind: "carry", cards: before[from].slice(-size), from, to }];
  }
  const from = layout.piles.find(({ tap }) => tap === move)?.id;
  if (!from) return [];
  const waste = layout.piles.find(({ role }) => role === "waste")?.id;
  const drawn = before[from].length - after[from].length;
  if (waste && drawn < 0) return [{ kind: "recycle", cards: after[from], from: waste, to: from }];
  if (waste) return [{ kind: "draw", cards: after[waste].slice(-drawn), from, to: waste }];
  return layout.piles
    .filter(({ role }) => role === "tableau")
    .slice(0, drawn)
    .map(({ id }) => ({ kind: "deal", cards: [dealtTo(before, after, id)], from, to: id }));
}

/** Whatever else differs: cards that moved by themselves, and cards that turned. @param {Piles} expected @param {Piles} real @returns {Step[]} */
function followed(expected, real) {
  /** @type {Step[]} */
  const turns = [];
  const changes = Object.keys(real).map((id) => {
    const [was, is] = [expected[id], real[id]];
    let same = 0;
    for (; same < Math.min(was.length, is.length); same += 1) {
      const [old, now] = [was[same], is[same]];
      if (old === now) continue;
      if (old === FACE_DOWN) turns.push({ kind: "up", cards: [now], from: id, to: id });
      else if (now === FACE_DOWN) turns.push({ kind: "down", cards: [old], from: id, to: id });
      else break;
    }
    const [lost, gained] = [was.slice(same), is.slice(same)];
    return { id, lost: without(lost, gained), gained: without(gained, lost) };
  });
  /** @type {Step[]} */
  const carries = [];
  for (const { id: from, lost: cards } of changes.filter(({ lost }) => lost.length)) {
    const target = changes.find(
      ({ gained }) => gained.length === cards.length && !without(gained, cards).length,
    );
    if (!target) continue;
    target.gained = [];
    const under = !cards.includes(real[target.id].at(-1) ?? "");
    carries.push({ kind: "carry", cards, from, to: target.id, under });
  }
  return [...carries, ...turns];
}

/** Everything that a move did, in order. @param {string} move @param {Piles} before @param {Piles} after @param {Layout} layout */
export function stepsOf(move, before, after, layout) {
  const first = asked(move, before, after, layout);
  const expected = { ...before };
  for (const { cards, from, to } of first) {
    expected[from] = expected[from].slice(0, -cards.length);
    expected[to] = [...expected[to], ...cards];
  }
  return [...first, ...followed(expected, after)];
}
