// The one figure that ranks a game which isn't won, by the name that its variant gives it.

import { fill, formFor, t } from "../lib/language.js";

/** `22 home`, where there is little room. @param {number} n @param {Variant} variant */
export function shortProgress(n, { progress }) {
  return fill(progress.brief, { n });
}

/** `22 cards home`. @param {number} n @param {Variant} variant */
export function longProgress(n, { progress }) {
  return fill(formFor(progress.counted, n), { n });
}

/** What the figure counts. The cards home need no explaining, so that gives nothing. @param {Variant} variant */
export function whatCounts({ progress: { label, text, unusual } }) {
  return unusual ? t("{term}: {meaning}", { term: label, meaning: text }) : "";
}

/** @param {Variant} variant */
export function chartTitle({ progress }) {
  return progress.chart;
}
