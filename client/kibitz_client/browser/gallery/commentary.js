// A short line when something happens.

import { FACE_DOWN } from "../game/notation.js";
import { percent } from "../lib/format.js";
import { t } from "../lib/language.js";

const BIG_SWING = 0.2;

/** @param {Game} game @param {Layout} layout */
function hasBuried({ piles }, layout) {
  return layout.piles.some(({ id, role }) => role !== "stock" && piles[id].includes(FACE_DOWN));
}

/** The comment on a move, if it deserves one. @param {Game} before @param {Game} after @param {Layout} layout */
export function moveNews(before, after, layout) {
  if (after.stuck && !before.stuck) return t("A dead end: no moves remain.");
  if (hasBuried(before, layout) && !hasBuried(after, layout))
    return t("That was the last face-down card!");
  return after.finishable && !before.finishable ? t("The rest plays itself.") : "";
}

/** The comment on a change in the odds. There is none for 0% or 100%, which the comment on the move covers. @param {number} before @param {number} after */
export function oddsNews(before, after) {
  if (Math.abs(after - before) < BIG_SWING || after === 0 || after === 1) return "";
  const odds = { before: percent(before), after: percent(after) };
  return after > before
    ? t("A big swing: up from {before} to {after}.", odds)
    : t("A big swing: down from {before} to {after}.", odds);
}
