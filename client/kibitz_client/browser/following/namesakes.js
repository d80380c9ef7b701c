// Telling players of one name apart outside a contest, where the server gives them no numbers.

import { numbered } from "../ui/names.js";

const CODE_LETTERS = 4;

/** The end of a player's id, which is random. Unlike a place in a list, it is the same on every page. @param {Player} player */
export function codeOf({ id }) {
  return id.slice(-CODE_LETTERS);
}

/** What `nameOf` and `spokenName` need, with a code only for somebody who has a namesake here. @param {Player} player @param {Player[]} among */
export function toldApart(player, among) {
  return { player, namesake: numbered(player, among).namesake ? codeOf(player) : null };
}
