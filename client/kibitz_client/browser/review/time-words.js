// Where a game's time went, in words. It needs no DOM.

import { clock, count } from "../lib/format.js";

/**
 * @typedef {object} Kind
 * @property {"pauses" | "undone" | "idle_passes"} field of the timing
 * @property {string} heading
 * @property {string} none what to say if the game has no such stretch
 * @property {(stretch: Stretch) => string} detail a few words for its button
 * @property {(stretch: Stretch) => string} sentence
 */

/** `12 s`, or `1:04` from a minute on. @param {number} ms */
export function duration(ms) {
  if (ms >= 60_000) return clock(ms);
  return ms < 1000 ? `${Math.floor(ms / 100) / 10} s` : `${Math.floor(ms / 1000)} s`;
}

/** @type {Kind[]} */
export const KINDS = [
  {
    field: "pauses",
    heading: "Longest pauses",
    none: "There was no long pause.",
    detail: ({ elapsed_ms }) => `at ${clock(elapsed_ms)}`,
    sentence: ({ elapsed_ms, duration_ms }) =>
      `A pause of ${duration(duration_ms)} began at ${clock(elapsed_ms)}.`,
  },
  {
    field: "undone",
    heading: "Undone",
    none: "No move was undone.",
    detail: (stretch) => count(stretch.count, "move"),
    sentence: ({ elapsed_ms, duration_ms, count: moves }) =>
      moves === 1
        ? `From ${clock(elapsed_ms)}, ${duration(duration_ms)} went on a move that was undone.`
        : `From ${clock(elapsed_ms)}, ${duration(duration_ms)} went on ${moves} moves that were undone.`,
  },
  {
    field: "idle_passes",
    heading: "Idle stock passes",
    // Some games have no stock to go through, so its absence is not remarked on.
    none: "",
    detail: ({ count: passes }) => (passes === 1 ? "1 pass" : `${passes} passes`),
    sentence: ({ elapsed_ms, duration_ms, count: passes }) =>
      passes === 1
        ? `From ${clock(elapsed_ms)}, ${duration(duration_ms)} went on a pass through the stock that moved nothing.`
        : `From ${clock(elapsed_ms)}, ${duration(duration_ms)} went on ${passes} passes through the stock that moved nothing.`,
  },
];
