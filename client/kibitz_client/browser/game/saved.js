// Waiting actions in this browser's storage, where other tabs and later pages find them. Each has a
// key of its own and never changes, so no tab can overwrite what another has saved.

import { keysUnder, recall, recallObject, remember } from "../lib/storage.js";

/**
 * @typedef {object} Action
 * @property {"move" | "undo" | "finish"} type
 * @property {string} [move]
 * @property {boolean} [unasked] played for the player, not by them
 */
/**
 * @typedef {object} Circumstances
 * @property {string} id
 * @property {string} game
 * @property {string} [player] the id of the game's player, whatever key they sign in with
 * @property {number} at when it was made
 * @property {number} seq the event that it follows
 * @property {string} [follows] the id of the action that was waiting before it
 * @property {string} words what to call it, if it isn't played
 * @property {Piles} [on] what the table showed when it was made
 * @property {Piles} [back] what an undo was shown to bring back
 * @property {boolean} [exact] whether the table is sure to have shown all that it does
 */
/** @typedef {Action & Circumstances} Waiting */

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
      save({ id, game, at: Date.now(), seq, follows, type, move, words: move ?? type });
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
