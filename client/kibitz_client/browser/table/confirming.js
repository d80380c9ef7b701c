// Whether a game may confirm its player's win in a daily. Every table fetches this, and only one
// that may fetches the rest.

import { dailyToConfirm } from "../daily/unconfirmed.js";

/** @import { Table } from "./table.js" */

/** @type {typeof import("./confirmation.js") | undefined} */
let confirmation;

/** Follow the daily that this table's game could confirm a win in, if there is one. @param {Table} table @param {() => void} changed called when the result should be drawn again */
export async function followConfirming(table, changed) {
  const { game, mode, signal } = table;
  const daily = dailyToConfirm(game.variant);
  if (!daily || mode !== "play" || game.custom || game.race === daily) return;
  confirmation = await import("./confirmation.js");
  if (!signal.aborted) confirmation.follow(table, daily, changed);
}

/** What an ended game did for the daily win that was waiting, for its result. @param {Table} table */
export function confirmingResult(table) {
  return confirmation?.result(table);
}
