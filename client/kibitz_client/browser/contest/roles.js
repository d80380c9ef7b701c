// Who hosts a race or a tournament. Every test for a host's powers is made here.

import { me } from "../net/session.js";

/** @typedef {{host: Player | null, cohosts: string[]}} Hosted */
/** @typedef {"host" | "co-host" | ""} Role */

/** A player's role. It is empty if they have none. @param {Hosted} contest @param {string | undefined} player @returns {Role} */
export function roleIn({ host, cohosts }, player) {
  if (!player) return "";
  if (player === host?.id) return "host";
  return cohosts.includes(player) ? "co-host" : "";
}

/** Whether the visitor has a host's powers, as its host or as a co-host. @param {Hosted} contest */
export function hasHostPowers(contest) {
  return Boolean(roleIn(contest, me.value?.id));
}
