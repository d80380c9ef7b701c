// Which daily has a win that a fresh game could confirm. Every table asks, so this is kept small.

import { recall, remember } from "../lib/storage.js";

const keyOf = (/** @type {string} */ variant) => `unconfirmed.${variant}`;

/** The id of the daily whose win this browser last offered to confirm. Remembering it saves asking the server at every game. @param {string} variant */
export function dailyToConfirm(variant) {
  return recall(keyOf(variant));
}

/** @param {string} variant @param {string} daily its id */
export function forgetDaily(variant, daily) {
  if (dailyToConfirm(variant) === daily) remember(keyOf(variant), null);
}

/** @param {string} variant @param {string} daily its id */
export function rememberDaily(variant, daily) {
  if (dailyToConfirm(variant) !== daily) remember(keyOf(variant), daily);
}
