// A chart of the cards that some games had home as time went by.

import { clock } from "../lib/format.js";
import { labelledChart } from "./chart.js";

/** The time axis is a multiple of this, so that its middle is a whole second. */
const STEP_MS = 2000;

/** @param {Splits} pace */
export function lasted({ elapsed_ms, splits }) {
  return Math.max(elapsed_ms ?? 0, splits.at(-1)?.elapsed_ms ?? 0);
}

/**
 * Gives null if nobody brought a card home.
 * @param {{kind: string, pace: Splits}[]} runners the first is drawn on top
 * @param {number} cards in the deck
 * @param {string} spoken describes the chart
 */
export function homeOverTime(runners, cards, spoken) {
  if (!runners.some(({ pace }) => pace.splits.some(({ home }) => home))) return null;
  // A game left standing until the time limit would squeeze all the play into a corner.
  const lastHome = Math.max(...runners.map(({ pace }) => pace.splits.at(-1)?.elapsed_ms ?? 0));
  const span = STEP_MS * (1 + Math.floor((1.05 * lastHome) / STEP_MS));
  const lines = runners.map(({ kind, pace }) => ({
    kind,
    points: pace.splits.flatMap(({ elapsed_ms, home }, at) =>
      [elapsed_ms, pace.splits[at + 1]?.elapsed_ms ?? lasted(pace)].map((ms) => [
        Math.min(1, Math.max(0, ms) / span),
        home / cards,
      ]),
    ),
  }));
  return labelledChart(lines.reverse(), {
    up: [cards, cards / 2, 0],
    along: [0, span / 2, span].map(clock),
    spoken,
  });
}
