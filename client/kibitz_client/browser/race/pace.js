// A finished race as a chart: the cards that its leaders, and you, had home as time went by.

import { h } from "../lib/dom.js";
import { clock, count } from "../lib/format.js";
import { get, variantOf } from "../net/api.js";
import { nameOf, spokenName } from "../ui/names.js";
import { homeOverTime, lasted } from "../ui/pace-chart.js";

/** How many leaders are charted. Each costs a request. */
const LEADERS = 4;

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
  const described = runners.map(
    ({ standing, pace }) =>
      `${spokenName(standing)}: ${count(standing.home, "card")} home in ${clock(lasted(pace))}`,
  );
  const chart = homeOverTime(runners, variantOf(race.variant).cards, described.join(". "));
  if (!chart) return null;
  return h(
    "figure",
    "pace",
    h("figcaption", "strong", "Cards home over time"),
    chart,
    h(
      "ul",
      "",
      runners.map(({ kind, standing }) =>
        h("li", kind, nameOf(standing.player, standing), standing.game === you?.game && "(you)"),
      ),
    ),
  );
}
