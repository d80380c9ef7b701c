// Where a game's time went, in words. It needs no DOM.

import { clock } from "../lib/format.js";
import { t, tContext, tPlural } from "../lib/language.js";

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
  const seconds = ms < 1000 ? Math.floor(ms / 100) / 10 : Math.floor(ms / 1000);
  return tContext("short for seconds", "{seconds} s", { seconds });
}

/** @param {Stretch} stretch */
function timesOf({ elapsed_ms, duration_ms }) {
  return { start: clock(elapsed_ms), duration: duration(duration_ms) };
}

/** @type {Kind[]} */
export const KINDS = [
  {
    field: "pauses",
    heading: t("Longest pauses"),
    none: t("There was no long pause."),
    detail: (stretch) => tContext("a time on the game's clock", "at {start}", timesOf(stretch)),
    sentence: (stretch) => t("A pause of {duration} began at {start}.", timesOf(stretch)),
  },
  {
    field: "undone",
    heading: tContext("a heading over moves that were taken back", "Undone"),
    none: t("No move was undone."),
    detail: ({ count }) => tPlural({ one: "{n} move", other: "{n} moves" }, count),
    sentence: (stretch) =>
      tPlural(
        {
          one: "From {start}, {duration} went on {n} move that was undone.",
          other: "From {start}, {duration} went on {n} moves that were undone.",
        },
        stretch.count,
        timesOf(stretch),
      ),
  },
  {
    field: "idle_passes",
    heading: t("Idle stock passes"),
    // Some games have no stock to go through, so its absence is not remarked on.
    none: "",
    // Translators: These are passes through the stock.
    detail: ({ count }) => tPlural({ one: "{n} pass", other: "{n} passes" }, count),
    sentence: (stretch) =>
      tPlural(
        {
          one: "From {start}, {duration} went on {n} pass through the stock that moved nothing.",
          other:
            "From {start}, {duration} went on {n} passes through the stock that moved nothing.",
        },
        stretch.count,
        timesOf(stretch),
      ),
  },
];
