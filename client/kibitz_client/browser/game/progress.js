// The one figure that ranks a game which isn't won, by the name that its variant gives it.

import { count } from "../lib/format.js";

/** The figure's name, unless a variant gives it another. */
const HOME = "Home";

/** The name as it follows a number. @param {Variant} variant */
export function unitOf({ progress }) {
  return progress.label.toLowerCase();
}

/** `22 home`, where there is little room. @param {number} done @param {Variant} variant */
export function shortProgress(done, variant) {
  return `${done} ${unitOf(variant)}`;
}

/** `22 cards home`. @param {number} done @param {Variant} variant */
export function longProgress(done, variant) {
  return `${count(done, "card")} ${unitOf(variant)}`;
}

/** What the figure counts. The cards home need no explaining, so that gives nothing. @param {Variant} variant */
export function whatCounts({ progress: { label, text } }) {
  return label === HOME ? "" : `${label}: ${text}`;
}

/** @param {Variant} variant */
export function chartTitle(variant) {
  return `Cards ${unitOf(variant)} over time`;
}
