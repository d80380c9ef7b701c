// A chart of some games' progress, which is the figure that ranks them, as time went by.

import { clock } from "../lib/format.js";
import { labelledChart } from "./chart.js";

/** The time axis is a multiple of this, so that its middle is a whole second. */
const STEP_MS = 2000;

/** @param {Splits} pace */
export function lasted({ elapsed_ms, progress }) {
  return Math.max(elapsed_ms ?? 0, progress.at(-1)?.elapsed_ms ?? 0);
}

/**
 * Gives null if nobody made any progress.
 * @param {{kind: string, pace: Splits}[]} runners the first is drawn on top
 * @param {number} cards in the deck
 * @param {string} spoken describes the chart
 */
export function progressOverTime(runners, cards, spoken) {
  if (!runners.some(({ pace }) => pace.progress.some(({ progress }) => progress))) return null;
  // A game left standing until the time limit would squeeze all the play into a corner.
  const lastChange = Math.max(...runners.map(({ pace }) => pace.progress.at(-1)?.elapsed_ms ?? 0));
  const span = STEP_MS * (1 + Math.floor((1.05 * lastChange) / STEP_MS));
  const lines = runners.map(({ kind, pace }) => ({
    kind,
    points: pace.progress.flatMap(({ elapsed_ms, progress }, at) =>
      [elapsed_ms, pace.progress[at + 1]?.elapsed_ms ?? lasted(pace)].map((ms) => [
        Math.min(1, Math.max(0, ms) / span),
        progress / cards,
      ]),
    ),
  }));
  return labelledChart(lines.reverse(), {
    up: [cards, cards / 2, 0],
    along: [0, span / 2, span].map(clock),
    spoken,
  });
}
