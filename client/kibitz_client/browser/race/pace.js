// A finished race as a chart: the cards that its leaders, and you, had home as time went by.

import { h } from "../lib/dom.js";
import { clock, count } from "../lib/format.js";
import { get, variantOf } from "../net/api.js";
import { labelledChart } from "../ui/chart.js";
import { nameOf, spokenName } from "../ui/names.js";

/** How many leaders are charted. Each costs a request. */
const LEADERS = 4;
/** The time axis is a multiple of this, so that its middle is a whole second. */
const STEP_MS = 2000;

/** @param {Splits} pace */
const lasted = ({ elapsed_ms, splits }) =>
  Math.max(elapsed_ms ?? 0, splits.at(-1)?.elapsed_ms ?? 0);

/** Gives null if nobody brought a card home. @param {RaceView} view @param {AbortSignal} signal */
export async function paceChart({ race, you }, signal) {
  const leaders = race.standings.filter(({ game }) => game).slice(0, LEADERS);
  const shown =
    you?.game && !leaders.some(({ game }) => game === you.game) ? [...leaders, you] : leaders;
  const runners = await Promise.all(
    shown.map(async (standing, place) => ({
      standing,
      kind: standing.game === you?.game ? "runner own" : `runner runner-${place + 1}`,
      pace: /** @type {Splits} */ (await get(`/games/${standing.game}/splits`, signal)),
    })),
  );
  if (!runners.some(({ pace }) => pace.splits.some(({ home }) => home))) return null;

  const { cards } = variantOf(race.variant);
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
  const described = runners.map(
    ({ standing, pace }) =>
      `${spokenName(standing)}: ${count(standing.home, "card")} home in ${clock(lasted(pace))}`,
  );
  return h(
    "figure",
    "pace",
    h("figcaption", "strong", "Cards home over time"),
    labelledChart(lines.reverse(), {
      up: [cards, cards / 2, 0],
      along: [0, span / 2, span].map(clock),
      spoken: described.join(". "),
    }),
    h(
      "ul",
      "",
      runners.map(({ kind, standing }) =>
        h("li", kind, nameOf(standing.player, standing), standing.game === you?.game && "(you)"),
      ),
    ),
  );
}
