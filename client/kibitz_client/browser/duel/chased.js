// Finds the run that this player is racing now, so that other pages don't give away how it ended.

import { get } from "../net/api.js";
import { ownRaces } from "../race/own.js";
import { isChasingRun } from "./words.js";

/** The player's own game against a run by `opener`, if one is in play. @param {string} opener @param {AbortSignal} signal */
export async function gameChasing(opener, signal) {
  // Just after the page has loaded, only the ids of the player's races are known.
  const read = (/** @type {string} */ id) =>
    /** @type {Promise<RacePage>} */ (get(`/races/${id}?limit=1`, signal)).catch(() => null);
  const views = await Promise.all([...ownRaces.latest].map(([id, view]) => view ?? read(id)));
  return views.find((view) => view?.race.opener === opener && isChasingRun(view))?.you?.game;
}
