// Changes to the table, and the moves on offer, in sentences for somebody who can't see the cards.

import { capital, either, listed } from "../lib/format.js";
import { t, tPlural } from "../lib/language.js";
import { placeOf, termOf, transfers } from "./choices.js";
import { cardName, carryName, FACE_DOWN, moveName, pileName, readMove } from "./notation.js";
import { stepsOf } from "./steps.js";

/** @import { Step } from "./steps.js" */
/** As much of a game as can be seen on its piles. @typedef {Pick<Game, "piles" | "locked" | "notes">} Shown */

/** @param {(string | false | undefined)[]} sentences */
function paragraph(sentences) {
  return sentences.flatMap((one) => (one ? capital(one) : [])).join(" ");
}

/** The values of a step's messages. @param {Step} step @param {Layout} layout */
function named({ cards, from, to }, layout) {
  const { label } = placeOf(layout, to);
  return { card: cardName(cards[0]), from: placeOf(layout, from).label, to: label, pile: label };
}

/** @param {Step} step @param {Layout} layout */
function carried(step, layout) {
  const { card, from, to } = named(step, layout);
  // Translators: {card} is a card's name, and {from} and {to} are piles.
  if (step.under) return t("{card} from {from} to the bottom of {to}.", { card, from, to });
  return `${carryName(step.cards[0], step.cards.length, from, to)}.`;
}

/** @param {Step} step @param {Step[]} all the move's steps @param {Layout} layout */
function forwards(step, all, layout) {
  const { kind, cards } = step;
  const values = named(step, layout);
  const [first] = all;
  if (kind === "carry" && step !== first && cards.length > 1) {
    const last = cardName(cards[cards.length - 1]);
    // Translators: {card} and {last} are the run's first and last cards. {from} and {to} are piles.
    return t("A completed run, {card} to {last}, went from {from} to {to}.", { ...values, last });
  }
  if (kind === "carry") return carried(step, layout);
  if (kind === "recycle")
    // Translators: {from} is the waste, which has become the stock again.
    return tPlural(
      {
        one: "{from} turned over, with {n} card to draw.",
        other: "{from} turned over, with {n} cards to draw.",
      },
      cards.length,
      values,
    );
  if (kind === "down") return t("{card} is face down on {pile}.", values);
  if (kind === "up")
    return first.from === step.to && all.length === 2
      ? t("{card} turned up.", values)
      : t("{card} turned up on {pile}.", values);
  // While the link is down, nobody knows which cards were drawn.
  if (cards.includes(FACE_DOWN)) {
    const n = all.filter((one) => one.kind === kind).length * cards.length;
    if (step !== first) return "";
    return tPlural({ one: "Drew {n} unseen card.", other: "Drew {n} unseen cards." }, n);
  }
  if (kind === "deal") return t("Dealt {card} to {pile}.", values);
  return cards.length > 1
    ? t("Drew {cards}, the last on top.", { cards: listed(cards.map(cardName)) })
    : t("Drew {card}.", values);
}

/** A step as it is taken back. @param {Step} step @param {Step[]} all @param {Layout} layout */
function backwards(step, all, layout) {
  const back = { ...step, from: step.to, to: step.from, under: false };
  const values = named(back, layout);
  if (step.kind === "carry") return carried(back, layout);
  if (step.kind === "up") return t("{card} is face down again on {pile}.", values);
  if (step.kind === "down" || step !== all[0]) return "";
  if (step.kind === "deal") return t("The top card of each column went back to {pile}.", values);
  return tPlural(
    {
      one: "{n} card went back from {from} to {to}.",
      other: "{n} cards went back from {from} to {to}.",
    },
    step.cards.length,
    values,
  );
}

/** What is now on top of each of these piles, unless it is face down. @param {string[]} ids @param {Piles} piles @param {Layout} layout */
function tops(ids, piles, layout) {
  return [...new Set(ids)].map((id) => {
    const [top, pile] = [piles[id].at(-1), placeOf(layout, id).label];
    if (!top) return t("{pile} is empty.", { pile });
    return top !== FACE_DOWN && t("Top of {pile}: {card}.", { pile, card: cardName(top) });
  });
}

/** The piles that have been locked or unlocked, closed or opened. @param {Shown} before @param {Shown} after @param {Layout} layout */
function states(before, after, layout) {
  return layout.piles.flatMap(({ id, label: pile, closes_at }) => {
    const [wasLocked, locked] = [before, after].map((one) => one.locked.includes(id));
    const [wasOpen, open] = [before, after].map((one) => Boolean(closes_at && one.notes[id]));
    const held = after.piles[id].length > 0;
    return [
      locked && !wasLocked && t("Locked: {pile}.", { pile }),
      wasLocked && !locked && held && t("Unlocked: {pile}.", { pile }),
      wasOpen && !open && held && t("Closed: {pile}.", { pile }),
      open && !wasOpen && t("Now open: {pile}.", { pile }),
    ];
  });
}

/** @param {string} move @param {Shown} before @param {Shown} after @param {Layout} layout */
export function moveWords(move, before, after, layout) {
  const steps = stepsOf(move, before.piles, after.piles, layout);
  // A pile's top card needs naming if it lost cards, unless a step has put or turned one there.
  const isNamed = (/** @type {string} */ id, /** @type {number} */ at) =>
    steps.some(({ to }, other) => to === id && (other > at || steps[at].cards.length === 1));
  const uncovered = steps.flatMap(({ kind, from }, at) =>
    kind === "recycle" || isNamed(from, at) ? [] : from,
  );
  return paragraph([
    ...steps.map((step) => forwards(step, steps, layout)),
    ...tops(uncovered, after.piles, layout),
    ...states(before, after, layout),
  ]);
}

/** @param {string} move the one taken back @param {Shown} before the undo @param {Shown} after @param {Layout} layout */
export function undoWords(move, before, after, layout) {
  const steps = stepsOf(move, after.piles, before.piles, layout);
  const moved = steps.filter(({ from, to }) => from !== to);
  const turned = steps.filter(({ kind }) => kind === "up");
  const [first] = moved;
  const beneath = first?.kind === "carry" && after.piles[first.from].at(-first.cards.length - 1);
  // A pile that got a single card back has had its top named.
  const uncovered = moved
    .map(({ kind, from, to }) => (kind === "recycle" ? from : to))
    .filter(
      (id) =>
        !moved.some(
          ({ kind, from, cards }) => kind === "carry" && from === id && cards.length === 1,
        ),
    );
  return paragraph([
    t("Move taken back."),
    ...[...turned, ...moved.reverse()].map((step) => backwards(step, steps, layout)),
    beneath && beneath !== FACE_DOWN && t("{card} is covered again.", { card: cardName(beneath) }),
    ...tops(uncovered, after.piles, layout),
    ...states(before, after, layout),
  ]);
}

/** For a change that no one move explains, as after a lost link. @param {Shown} before @param {Shown} after @param {Layout} layout */
export function differenceWords(before, after, layout) {
  const changed = layout.piles.filter(({ id }) => `${before.piles[id]}` !== `${after.piles[id]}`);
  return paragraph([
    changed.length > 0 && t("The table has changed."),
    ...changed.map((place) => `${pileName(place, after.piles[place.id], "")}.`),
    ...states(before, after, layout),
  ]);
}

/** Every legal move, with one sentence for each card or run that can move. @param {Game} game @param {Variant} variant */
export function legalWords(game, variant) {
  const { legal, piles, outcome } = game;
  const { layout } = variant;
  if (outcome || !legal.length) return t("There are no legal moves.");
  /** The places that each run can go to. @type {Map<string, string[]>} */
  const runs = new Map();
  for (const { move, from, to, size } of transfers(legal)) {
    const [pile, term] = [placeOf(layout, to).label, termOf(game, variant, move)?.label];
    const key = `${from} ${size}`;
    runs.set(key, [...(runs.get(key) ?? []), term ? `${pile} (${term})` : pile]);
  }
  return paragraph([
    tPlural({ one: "{n} legal move.", other: "{n} legal moves." }, legal.length),
    ...[...runs].map(([key, places]) => {
      const [from, size] = [key.split(" ")[0], Number(key.split(" ")[1])];
      const head = piles[from].at(-size) ?? FACE_DOWN;
      return `${carryName(head, size, placeOf(layout, from).label, either(places))}.`;
    }),
    ...legal.map((move) => !readMove(move) && `${moveName(move, piles, layout)}.`),
  ]);
}
