// Reading what the server sends. The names and titles that it makes up itself are in English, and
// are translated here.

import { t } from "../lib/language.js";
import { recallObject } from "../lib/storage.js";

// Not for reading.
const UNTITLED = "Untitled tournament";
const STAND_INS = new Map([
  // Not for reading.
  ["Banned player", t("Banned player")],
  // Not for reading.
  ["Deleted player", t("Deleted player")],
  [UNTITLED, t("Untitled tournament")],
  // Translators: The name of the site's own program, which a player can race.
  // Not for reading.
  ["House Bot", t("House Bot")],
]);

/** The player's own name is never translated, since they must type it to delete their player. @this {{id?: unknown}} @param {string} key @param {string} value */
function translated(key, value) {
  const words = key === (value === UNTITLED ? "title" : "name") && STAND_INS.get(value);
  return words && !(this.id && this.id === recallObject("player").id) ? words : value;
}

/** A greeting, which has a `token`, is left alone: it may name the player before we know their id. @param {string} json */
export function parse(json) {
  const plain =
    json.includes('"token":') || ![...STAND_INS.keys()].some((one) => json.includes(one));
  return JSON.parse(json, plain ? undefined : translated);
}
