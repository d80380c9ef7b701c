// The words that races and tournaments share.

import { t, tContext, tPlural } from "../lib/language.js";

/** @param {number} n */
export function playerCount(n) {
  return tPlural({ one: "{n} player", other: "{n} players" }, n);
}

/** @param {number} n */
export function moveCount(n) {
  return tPlural({ one: "{n} move", other: "{n} moves" }, n);
}

/** It is empty for no role. @param {import("./roles.js").Role} role */
export function roleName(role) {
  if (role === "host") return tContext("a player's role in a race or a tournament", "host");
  return role && t("co-host");
}

/** The note beside the name of somebody who isn't here. */
export function awayWord() {
  return tContext("a player who has left the page", "away");
}
