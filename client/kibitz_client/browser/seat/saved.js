// Waiting actions in this browser's storage, where other tabs and later pages find them. Each has a
// key of its own and never changes, so no tab can overwrite what another has saved.

import { keysUnder, recall, recallObject, remember } from "../lib/storage.js";
import { nameOf } from "./unplayed.js";

/** @import { Waiting } from "../game/foresight.js" */

const PREFIX = "unsent.";

/** @param {Waiting} action */
export function save(action) {
  if (!recall(PREFIX + action.id)) remember(PREFIX + action.id, JSON.stringify(action));
}

/** @param {Waiting} action */
export function unsave({ id }) {
  remember(PREFIX + id, null);
}

/** The last release kept one list for each game under one key, with no record of the table. */
function convertOldLists() {
  for (const [game, list] of Object.entries(recallObject("unsent"))) {
    /** @type {string | undefined} */
    let follows;
    for (const { type, move, seq } of Array.isArray(list) ? list : []) {
      const id = `${game}.${seq}`;
      save({ id, game, at: Date.now(), seq, follows, type, move, words: move ?? nameOf(type) });
      follows = id;
    }
  }
  remember("unsent", null);
}

/** Every saved action, each after the one that it follows. @returns {Waiting[]} */
export function savedActions() {
  convertOldLists();
  return keysUnder(PREFIX)
    .map(recallObject)
    .filter(({ id }) => id)
    .sort((a, b) => a.seq - b.seq || a.at - b.at);
}
