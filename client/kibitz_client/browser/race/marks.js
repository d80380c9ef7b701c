// What is shown beside a name or a small board, to say why it ranks where it does.

import { shortProgress } from "../game/progress.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { variantOf } from "../net/api.js";
import { tieBreak } from "./ranking.js";
import { resultInWords } from "./words.js";

/** Nothing, unless a tie was broken. @param {Standing} standing @param {ListedRace} race @param {Standing[]} among */
export function tieMark(standing, race, among) {
  const tie = tieBreak(standing, race, among);
  return tie && h("small", "aid tie", t("Tie-break: {reason}", { reason: tie.whole }));
}

/** For the caption of a small board: a win's time, or else the figure that ranks. @param {Standing} standing @param {string} variant */
export function boardFigure(standing, variant) {
  const { outcome, progress } = standing;
  if (outcome === "won") return resultInWords(standing);
  const figure = shortProgress(progress, variantOf(variant));
  return outcome ? `${resultInWords(standing)} · ${figure}` : figure;
}
