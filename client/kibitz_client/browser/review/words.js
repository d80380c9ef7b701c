// A review's findings in plain words.

import { FACE_DOWN, readMove, SUIT_SIGNS } from "../game/notation.js";
import { phrase } from "../game/phrase.js";
import { h } from "../lib/dom.js";
import { capital, percent } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";
import { isMe } from "../net/session.js";

/** @import { Frame } from "../game/frames.js" */
/** @import { Child } from "../lib/dom.js" */

/** Each card that the text names, as a small card. @param {string} text */
function withCards(text) {
  return text.split(/(\w+[♣♦♥♠])/).map((part) => {
    const suit = Object.keys(SUIT_SIGNS).find((one) => part.endsWith(SUIT_SIGNS[one]));
    return suit ? h("span", `sign suit-${suit}`, part) : part;
  });
}

/** How many times a line begins with one move that names no cards. @param {string[]} line */
export function leadingDraws(line) {
  if (!line.length || readMove(line[0])) return 0;
  return Math.max(
    0,
    line.findIndex((move) => move !== line[0]),
  );
}

/**
 * How a line begins. A draw alone says little, so it goes on to the move that the draws are for.
 * @param {string[]} line
 * @param {Piles} piles after its leading draws
 * @param {Layout} layout
 */
export function opening(line, piles, layout) {
  const draws = leadingDraws(line);
  const move = phrase(line[draws], piles, layout);
  if (!draws) return move;
  if (line[0] !== "draw")
    return t("{first}, then {move}", { first: phrase(line[0], piles, layout), move });
  if (draws === 1) return t("draw once, then {move}", { move });
  if (draws === 2) return t("draw twice, then {move}", { move });
  return tPlural(
    { one: "draw {n} time, then {move}", other: "draw {n} times, then {move}" },
    draws,
    { move },
  );
}

/** What the adviser would have done in place of the losing move. @param {string | null} hint @param {string} played @param {Game} before @param {Layout} layout */
function advisersChoice(hint, played, { piles, player }, layout) {
  const mine = isMe(player);
  if (hint === played)
    return mine
      ? t("Seeing only what you saw, the adviser would have played the same.")
      : t("Seeing only what the player saw, the adviser would have played the same.");
  if (!hint)
    return mine
      ? t("Seeing only what you saw, the adviser found no move that helps.")
      : t("Seeing only what the player saw, the adviser found no move that helps.");
  if (hint === "draw")
    return mine
      ? t("Seeing only what you saw, the adviser would have chosen to draw.")
      : t("Seeing only what the player saw, the adviser would have chosen to draw.");
  const move = phrase(hint, piles, layout);
  return mine
    ? t("Seeing only what you saw, the adviser would have played {move}.", { move })
    : t("Seeing only what the player saw, the adviser would have played {move}.", { move });
}

/** Bad luck, or a bad move? @param {Review} review @param {string} played @param {Game} before @param {Layout} layout */
function blame({ hint, hint_keeps_win }, played, before, layout) {
  const choice = advisersChoice(hint, played, before, layout);
  const hidden = Object.values(before.piles).flat().includes(FACE_DOWN);
  const luck = hidden ? t("Bad luck.") : t("Hard to see.");
  if (!hint || hint === played) return [luck, choice];
  if (hint_keeps_win) return [t("A bad move."), `${choice} ${t("That keeps the win.")}`];
  if (hint_keeps_win === false) return [luck, `${choice} ${t("That loses too.")}`];
  return [t("Luck or not?"), `${choice} ${t("That may or may not win.")}`];
}

/** The most that an undecided review has proved. @param {Review} review */
function whatIsKnown({ winnable_after: won, lost_after: lost }) {
  if (won) return t("Still winnable at move {number}", { number: won });
  if (won === 0) return t("Winnable at the deal");
  // Translators: It was lost at that move or earlier.
  return lost !== null ? t("Lost by move {number}", { number: lost }) : t("Too hard to tell");
}

/** @param {Review} review */
function whatIsOpen({ winnable_after: won, lost_after: lost }) {
  if (won === null) return t("The solver couldn't tell whether the deal can be won.");
  if (lost === null) return t("The solver couldn't tell whether it stayed winnable.");
  return t("It was lost by move {number}, but the solver couldn't tell which move lost it.", {
    number: lost,
  });
}

/** @param {Review} review */
function lowest({ odds }) {
  const least = Math.min(...odds);
  const [number, chance] = [odds.indexOf(least), percent(least)];
  return number
    ? t("The odds were lowest after move {number}, at {chance}.", { number, chance })
    : t("The odds were lowest at the deal, at {chance}.", { chance });
}

/**
 * @param {Review} review
 * @param {Frame[]} frames of the moves that stand
 * @param {string} way how the winning line begins, if there is one
 * @param {Layout} layout
 * @returns {{title: string, story: Child[]}}
 */
export function findings(review, frames, way, layout) {
  const say = (/** @type {Child[]} */ ...words) => h("p", "", words);
  const labelled = (/** @type {string} */ label, /** @type {string} */ text, kind = "") =>
    say(h("strong", kind, label), " ", ...withCards(text));
  const win = (/** @type {string} */ label) => way && labelled(label, capital(way), "better");
  const lost = review.lost_after ?? 0;
  switch (review.verdict) {
    case "won":
      return {
        title: tPlural({ one: "Won in {n} move", other: "Won in {n} moves" }, frames.length - 1),
        story: [say(lowest(review))],
      };
    case "never_winnable":
      return {
        title: t("Never winnable"),
        story: [say(t("No way of playing wins this deal, even with every card known."))],
      };
    case "still_winnable":
      return {
        title: t("A win was still there"),
        story: [
          say(t("No move threw it away: it could be won from where it ended.")),
          win(tContext("before a move", "Next:")),
        ],
      };
    case "lost_by_move": {
      const [before, played] = [frames[lost - 1].game, frames[lost].event.move ?? ""];
      const [verdict, reason] = blame(review, played, before, layout);
      return {
        title: t("Lost at move {number}", { number: lost }),
        story: [
          labelled(
            tContext("before a move", "Played:"),
            capital(phrase(played, before.piles, layout)),
            "worse",
          ),
          win(tContext("before a move", "Would have won:")),
          labelled(verdict, reason),
        ],
      };
    }
    default:
      return {
        title: whatIsKnown(review),
        story: [
          win(tContext("before a move", "Would have won:")),
          say(whatIsOpen(review)),
          review.searching &&
            h(
              "p",
              "searching",
              t("A larger search is going on. This page will show what it finds."),
            ),
        ],
      };
  }
}
