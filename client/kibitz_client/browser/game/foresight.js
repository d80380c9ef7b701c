// The table as it will be once the waiting actions are played, and checking that against the real
// one.

import { guess } from "./guess.js";
import { FACE_DOWN, readMove } from "./notation.js";

/**
 * @typedef {object} Action
 * @property {"move" | "undo" | "finish"} type
 * @property {string} [move]
 * @property {boolean} [unasked] played for the player, not by them
 * @property {Piles} [back] what an undo, or a move that is redone, was shown to bring back
 * @property {string} [undoes] the move that an undo takes back, if that was known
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
 * @property {boolean} [exact] whether the piles shown for it are sure to be right
 */
/** @typedef {Action & Circumstances} Waiting */
/** An action that may not be in the outbox yet, and so may lack its circumstances. @typedef {Pick<Waiting, "type"> & Partial<Waiting>} Intended */
/** A position, the move that led from it, and whether that was played for the player. @typedef {{piles: Piles, move?: string, unasked?: boolean}} Past */
/** An undone move and the position that it led to, as far as each is known. @typedef {{move?: string, piles?: Piles}} Future */

/** A face-down card may be any card. @param {string[]} some @param {string[]} others */
function match(some, others) {
  if (some === others) return true;
  return (
    some.length === others.length &&
    some.every((card, n) => card === others[n] || card === FACE_DOWN || others[n] === FACE_DOWN)
  );
}

/** Whether these may be the same position. @param {Piles} shown @param {Piles} real */
export function alike(shown, real) {
  return Object.keys(real).every((id) => match(shown[id], real[id]));
}

/**
 * Whether an action would do on these piles what it was shown to do. One that was made on a guess
 * needs only to carry the same cards onto the same card, since a guess may miss changes elsewhere.
 * @param {Intended} action
 * @param {Piles} piles
 */
export function sameCards({ on, move, follows }, piles) {
  if (!on) return true;
  return follows ? carriesSame(move, on, piles) : alike(on, piles);
}

/** Whether a move takes the same cards to the same card in both. @param {string | undefined} move @param {Piles} shown @param {Piles} real */
export function carriesSame(move, shown, real) {
  const parts = readMove(move ?? "");
  /** @param {string} id @param {number} size */
  const tops = (id, size) => match(shown[id].slice(-size), real[id].slice(-size));
  return !parts || (tops(parts.from, parts.size) && tops(parts.to, 1));
}

/**
 * `unshown` is the first action that the piles don't reflect, such as an undo to an unknown
 * position. `future` is what could then be redone, the next first.
 * @param {Game} game
 * @param {Past[]} past what each undo would bring back from `game`, the latest last
 * @param {Intended[]} actions
 * @param {Layout} layout
 * @param {Piles[]} [undone] where each of `game.redo` led, as far as this page has seen
 */
export function foresee(game, past, actions, layout, undone = []) {
  // If these actions were made in a tab that had seen later events, this tab's history has a gap.
  const gap = (actions[0]?.seq ?? 0) > game.seq;
  const history = gap ? [] : [...past];
  /** @type {Future[]} */
  let future = gap ? [] : game.redo.map((move, n) => ({ move, piles: undone[n] }));
  let { piles } = game;
  /** @type {Intended | undefined} */
  let unshown;
  for (const action of actions) {
    const { type, move, unasked, on, back, undoes, seq } = action;
    // Start from the piles that the action was made on, unless ours are the same position, in which
    // the server may since have turned more cards up.
    if (seq && on && (!alike(on, piles) || (seq > game.seq && action === actions[0]))) piles = on;
    const before = piles;
    if (type === "undo") {
      const last = history.pop();
      future.unshift({ move: last?.move ?? undoes, piles });
      piles = last?.piles ?? back ?? piles;
    } else if (move) {
      history.push({ piles, move, unasked });
      if (future.shift()?.move !== move) future = [];
      piles = back ?? guess(piles, move, layout);
    }
    if (seq && piles === before) unshown ??= action;
  }
  return { piles, history, future, unshown };
}
