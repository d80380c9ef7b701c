// A record as the positions that it passes through.

import { fold } from "./fold.js";

/** @typedef {{game: Game, event: GameEvent}} Frame */

/** One for each event. @param {GameRecord} record */
export function framesOf({ events }) {
  /** @type {Frame[]} */
  const frames = [];
  for (const event of events)
    frames.push({ game: fold(frames.at(-1)?.game ?? null, event), event });
  return frames;
}

/** The deal, and one for each move that wasn't taken back, numbered afresh. @param {GameRecord} record */
export function standingFrames(record) {
  /** @type {Frame[]} */
  const frames = [];
  for (const { game, event } of framesOf(record)) {
    if (event.kind === "undone") frames.pop();
    else if (event.kind === "dealt" || event.kind === "moved")
      frames.push({ game: { ...game, moves: frames.length }, event });
  }
  return frames;
}
