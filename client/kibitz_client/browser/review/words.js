// A review's findings in plain words.

import { FACE_DOWN, readMove, SUIT_SIGNS } from "../game/notation.js";
import { phrase } from "../game/phrase.js";
import { h } from "../lib/dom.js";
import { capital, count, percent } from "../lib/format.js";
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
  return `${line[0]} ${["once", "twice"][draws - 1] ?? `${draws} times`}, then ${move}`;
}

/** Bad luck, or a bad move? @param {Review} review @param {string} played @param {Game} before @param {Layout} layout */
function blame({ hint, hint_keeps_win }, played, { piles, player }, layout) {
  const adviser = `Seeing only what ${isMe(player) ? "you" : "the player"} saw, the adviser`;
  const luck = Object.values(piles).flat().includes(FACE_DOWN) ? "Bad luck." : "Hard to see.";
  if (hint === played) return [luck, `${adviser} would have played the same.`];
  if (!hint) return [luck, `${adviser} found no move that helps.`];
  const chosen = readMove(hint) ? `played ${phrase(hint, piles, layout)}` : `chosen to ${hint}`;
  const instead = `${adviser} would have ${chosen}`;
  if (hint_keeps_win) return ["A bad move.", `${instead}, which keeps the win.`];
  if (hint_keeps_win === false) return [luck, `${instead}, and lost too.`];
  return ["Luck or not?", `${instead}, which may or may not win.`];
}

/** The most that an undecided review has proved. @param {Review} review */
function whatIsKnown({ winnable_after: won, lost_after: lost }) {
  if (won !== null) return won ? `Still winnable at move ${won}` : "Winnable at the deal";
  return lost === null ? "Too hard to tell" : `Lost by move ${lost}`;
}

/** @param {Review} review */
function whatIsOpen({ winnable_after: won, lost_after: lost }) {
  if (won === null) return "The solver couldn't tell whether the deal can be won.";
  return lost === null
    ? "The solver couldn't tell whether it stayed winnable."
    : `It was lost by move ${lost}, but the solver couldn't tell which move lost it.`;
}

/** @param {Review} review */
function lowest({ odds }) {
  const least = Math.min(...odds);
  const at = odds.indexOf(least);
  return `The odds were lowest ${at ? `after move ${at}` : "at the deal"}, at ${percent(least)}.`;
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
      return { title: `Won in ${count(frames.length - 1, "move")}`, story: [say(lowest(review))] };
    case "never_winnable":
      return {
        title: "Never winnable",
        story: [say("No way of playing wins this deal, even with every card known.")],
      };
    case "still_winnable":
      return {
        title: "A win was still there",
        story: [say("No move threw it away: it could be won from where it ended."), win("Next:")],
      };
    case "lost_by_move": {
      const [before, played] = [frames[lost - 1].game, frames[lost].event.move ?? ""];
      const [verdict, reason] = blame(review, played, before, layout);
      return {
        title: `Lost at move ${lost}`,
        story: [
          labelled("Played:", capital(phrase(played, before.piles, layout)), "worse"),
          win("Would have won:"),
          labelled(verdict, reason),
        ],
      };
    }
    default:
      return {
        title: whatIsKnown(review),
        story: [
          win("Would have won:"),
          say(whatIsOpen(review)),
          review.searching &&
            h("p", "searching", "A larger search is going on. This page will show what it finds."),
        ],
      };
  }
}
