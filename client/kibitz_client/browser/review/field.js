// Whom a race game is compared with, and what each of them is called. It needs no DOM.

import { t, tContext } from "../lib/language.js";

/** @typedef {{standing: Standing, kind: "own" | "first" | "middle", role: string}} Compared */

/** How many rows, ending with the median's, are searched for an entrant who made a move. */
const ROWS_SEARCHED = 20;

/** The page of standings that ends with the median. A field of two has the runner-up there. @param {number} total at least 2 */
export function middleRows(total) {
  const middle = Math.floor(total / 2);
  const offset = Math.max(1, middle + 1 - ROWS_SEARCHED);
  return { offset, limit: middle + 1 - offset };
}

/**
 * The reviewed game's entrant, and then the first and the median if they are other people.
 * @param {RacePage} top the first page of standings, with the entrant as `theirs`
 * @param {Standing[]} rows those of `middleRows`
 * @returns {Compared[]}
 */
export function compared({ race, total, theirs }, rows) {
  const played = (/** @type {Standing} */ { game, moves }) => Boolean(game && moves);
  const [first, middle] = [race.standings.slice(0, 1).find(played), rows.findLast(played)];
  /** @type {Compared[]} */
  const others = [];
  if (first) {
    const role = race.state === "finished" ? t("Winner") : t("Leader");
    others.push({ standing: first, kind: "first", role });
  }
  if (middle) {
    const role = total > 2 ? t("Median") : tContext("the runner-up", "Second");
    others.push({ standing: middle, kind: "middle", role });
  }
  if (!theirs) return others;
  const role = others.find(({ standing }) => standing.game === theirs.game)?.role ?? "";
  const rest = others.filter(({ standing }) => standing.game !== theirs.game);
  return [{ standing: theirs, kind: "own", role }, ...rest];
}

/** When a game first had this much progress, or null if it never did. @param {Splits} pace @param {number} cards */
export function reachedAt(pace, cards) {
  return pace.progress.find(({ progress }) => progress >= cards)?.elapsed_ms ?? null;
}
